import ifaddr
import pytest

from hardware import network


def having(monkeypatch, *adapters):
    listed = [
        ifaddr.Adapter(name, name, [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(address, bits, name)])
        for name, address, bits in adapters
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)


@pytest.mark.parametrize(
    "other",
    [
        ("docker0", "172.17.0.1", 16),
        ("br-5f2a9c", "192.168.49.2", 24),
        ("utun4", "192.168.200.6", 24),
        ("bridge100", "192.168.64.2", 24),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.208.7", 20),
        ("TAP-Windows Adapter V9", "10.8.0.6", 24),
        ("office", "192.168.77.9", 32),
        ("host only", "192.168.56.1", 24),
        ("wwan0", "100.71.3.20", 16),
    ],
    ids=lambda other: other[0],
)
def test_the_home_network_comes_first(monkeypatch, other):
    having(monkeypatch, other, ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23", 24))
    assert network.own_addresses() == ["10.0.0.23", other[1]]


def test_loopback_and_unplugged_adapters_are_left_out(monkeypatch):
    having(monkeypatch, ("lo", "127.0.0.1", 8), ("en5", "169.254.8.9", 16), ("en0", "192.168.1.5", 24))
    assert network.urls("0.0.0.0", 80) == ["http://192.168.1.5:80", f"http://{network.local_name()}:80"]
