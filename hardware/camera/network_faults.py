"""What can be wrong with a network camera, in a player's words. Nothing that the camera said is repeated."""

from hardware.camera import CameraError, CameraState
from hardware.camera.address import Address

ANSWER_SECONDS = 5
"""How long an address may take to answer."""


def no_answer(address: Address) -> CameraError:
    return CameraError(
        f"{address.shown} does not answer. Check the address, and that the camera or its app is on and on"
        " the same network.",
        CameraState.MISSING,
    )


def no_camera(address: Address, what: str) -> CameraError:
    return CameraError(
        f"{address.shown} {what}. Give the address of the MJPEG or RTSP video itself, from the camera's app"
        " or manual."
    )


def refused(address: Address, status: int) -> CameraError:
    if status in (401, 403):
        scheme = address.url.partition(":")[0]
        what = "refused the name or the password" if address.user else "asks for a name and a password"
        return CameraError(f"{address.shown} {what}. Write them as {scheme}://NAME:PASSWORD@ADDRESS.")
    if status in (409, 429, 453, 503):
        return CameraError(
            f"{address.shown} is busy. Close any other program that shows this camera.", CameraState.BUSY
        )
    return no_camera(address, f"has no video (error {status})")
