"""Addresses that another phone can reach."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request


def is_only_this_computer(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def origins(listen_host: str, port: int) -> list[str]:
    """Where this computer finds a server, then where phones do."""
    here = origin("localhost" if listen_host in ("0.0.0.0", "::") else listen_host, port)
    return [here, *network_origins(listen_host, port)]


def network_origins(listen_host: str, port: int) -> list[str]:
    """Where the local network finds a server, the likeliest home Wi-Fi address first."""
    if listen_host != "0.0.0.0":
        return [] if is_only_this_computer(listen_host) else [origin(listen_host, port)]
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    hosts = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
    # Home routers hand out 192.168 or 10; Docker and WSL keep 172 for themselves.
    hosts.sort(key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
    return [origin(host, port) for host in hosts]


def shared_origin() -> str | None:
    """What a shared link starts with. None if no other device can reach this server."""
    if public_url := current_app.config["PUBLIC_URL"]:
        return str(public_url)
    asked = urlsplit(request.host_url)
    if not is_only_this_computer(asked.hostname or "localhost"):
        return request.host_url.rstrip("/")
    # Flask's own server and gunicorn give the address that they are bound to as SERVER_NAME.
    listen_host = current_app.config["LISTEN_HOST"] or request.environ["SERVER_NAME"]
    return next(iter(network_origins(listen_host, asked.port or 80)), None)
