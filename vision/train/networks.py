"""The networks, in layers that every supported OpenCV runs fast."""

from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, relu

from vision.reader.inputs import ANSWERS, CROP


def layer(ins: int, outs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(ins, outs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.change = nn.Sequential(layer(width, width), layer(width, width)[:2])
        nn.init.constant_(self.change[1][1].weight, 0.3)

    def forward(self, features: Tensor) -> Tensor:
        return relu(features + self.change(features))


class LocatorNet(nn.Module):
    """For each 8 pixels, four cells of each of: a top face's centre is here, its x, its y, its log size."""

    example = (1, 3, 64, 64)
    outputs = ("cells",)

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 16, 2, 4), layer(16, 32, 2), layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(layer(48, 64, 2), Residual(64), layer(64, 48, kernel=1))
        self.head = nn.Sequential(layer(48, 48), nn.Conv2d(48, 16, 1))
        nn.init.constant_(self.head[1].bias[:4], -4)

    def forward(self, image: Tensor) -> Tensor:
        fine = self.fine(image)
        return self.head(fine + interpolate(self.coarse(fine), scale_factor=2.0))


class FaceNet(nn.Module):
    """The answers about one crop, and for each pixel, in 16 channels: a pip of the top face is here."""

    example = (1, 3, CROP, CROP)
    outputs = ("answers", "pips")

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 32, 2, 4), layer(32, 32), layer(32, 64, 2), Residual(64))
        self.coarse = nn.Sequential(layer(64, 96, 2), Residual(96))
        self.whole = nn.Sequential(
            layer(96, 96, 2), nn.Flatten(), nn.Linear(96 * 9, 160), nn.ReLU(), nn.Linear(160, ANSWERS)
        )
        self.context = layer(96, 32, kernel=1)
        self.detail = layer(64, 32, kernel=1)
        self.pips = nn.Sequential(layer(32, 32), nn.Conv2d(32, 16, 1))
        nn.init.constant_(self.pips[1].bias, -4)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        fine = self.fine(crops)
        coarse = self.coarse(fine)
        pips = self.pips(self.detail(fine) + interpolate(self.context(coarse), scale_factor=2.0))
        return self.whole(coarse), pips


def export(network: LocatorNet | FaceNet, path: Path) -> None:
    """Write ONNX opset 11, which OpenCV 4.8 reads."""
    free = {0: "count"} if isinstance(network, FaceNet) else {2: "height", 3: "width"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(network.example),),
        path,
        input_names=["image"],
        output_names=list(network.outputs),
        dynamic_axes={"image": free},
        opset_version=11,
        dynamo=False,
    )
    _halve(path)


def _halve(path: Path) -> None:
    """Store the large weights in 16 bits, so that all three networks stay under 5 MB."""
    model = onnx.load(path)
    for tensor in model.graph.initializer:
        name, weights = tensor.name, onnx.numpy_helper.to_array(tensor)
        if weights.ndim > 1:
            tensor.CopyFrom(onnx.numpy_helper.from_array(weights.astype(np.float16), f"{name}.half"))
            cast = onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT)
            model.graph.node.insert(0, cast)
    onnx.save(model, path)
