"""What moves in the picture, worked out on thumbnails: the camera, the light, hands, and loose things."""
