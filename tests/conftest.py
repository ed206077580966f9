from pathlib import Path


def pytest_addoption(parser):
    parser.addoption("--footage", type=Path, help="a folder of labelled photos, clips and films to test on")
    parser.addoption("--footage-every", type=int, default=1, help="take only every Nth photo and film")
