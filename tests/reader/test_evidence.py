import numpy as np
import pytest

from vision.reader.evidence import CloseEvidence
from vision.reader.looks import Look
from vision.reading import Why


def look(cocked):
    return Look(0.999, np.eye(6)[2], 3, np.array((cocked, 0, 0, 0)), 50, 50, 35, np.zeros(2))


@pytest.mark.parametrize(
    ("far", "close", "doubt"),
    [(0.58, 0.02, None), (0.02, 0.58, None), (0.4, 0.3, Why.COCKED), (0.99, 0.02, Why.COCKED)],
)
def test_both_networks_say_whether_a_die_is_cocked(far, close, doubt):
    assert CloseEvidence(None, (look(far), look(close))).doubt is doubt
