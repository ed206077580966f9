// Pictures from a video or a photo, made smaller for sending.

/** Draws the picture at most `longest` pixels long, and makes the canvas that size. */
export function drawOn(canvas, picture, longest) {
  const size = [picture.videoWidth || picture.width, picture.videoHeight || picture.height];
  const [width, height] = size.map((side) => Math.round(side * Math.min(1, longest / Math.max(...size))));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d").drawImage(picture, 0, 0, width, height);
  return canvas;
}

/** On Android, toBlob may wait for seconds until the page is idle. */
export function jpegInBase64(canvas, quality) {
  return canvas.toDataURL("image/jpeg", quality).split(",")[1];
}
