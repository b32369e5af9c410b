"""This machine's address, as a friend on the same network would type it."""

from ipaddress import IPv4Address

from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

_VIRTUAL = "docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "bridge"


def lan_address() -> str | None:
    found = [
        (interface.humanReadableName().lower().startswith(_VIRTUAL), IPv4Address(entry.ip().toString()))
        for interface in QNetworkInterface.allInterfaces()
        if QNetworkInterface.InterfaceFlag.IsRunning in interface.flags()
        for entry in interface.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
        and not entry.ip().isLoopback()
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return str(found[0][1]) if found else None
