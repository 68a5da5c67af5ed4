//! What a guest might dial to reach this computer.

use std::net::{IpAddr, SocketAddr};

/// How the names of adapters begin that lead to containers and virtual machines, and not outside.
const VIRTUAL: [&str; 10] =
    ["docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "lxc", "podman"];

struct Adapter {
    name: String,
    address: IpAddr,
    is_up: bool,
}

/// Every address that a listener can be reached at, the likeliest first.
pub fn of(listening: SocketAddr) -> String {
    describe(listening, adapters())
}

#[cfg(target_family = "wasm")]
fn adapters() -> Vec<Adapter> {
    Vec::new()
}

#[cfg(not(target_family = "wasm"))]
fn adapters() -> Vec<Adapter> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let outward = interfaces.filter(|it| !it.is_loopback() && !it.is_link_local());
    outward.map(|it| Adapter { address: it.ip(), is_up: it.is_oper_up(), name: it.name }).collect()
}

fn describe(listening: SocketAddr, mut adapters: Vec<Adapter>) -> String {
    if !listening.ip().is_unspecified() {
        return listening.to_string();
    }
    adapters.retain(|adapter| adapter.is_up && (adapter.address.is_ipv4() || listening.is_ipv6()));
    adapters.sort_by_key(|adapter| {
        let name = adapter.name.to_lowercase();
        let is_virtual = VIRTUAL.iter().any(|start| name.starts_with(start));
        (is_virtual, adapter.address.is_ipv6())
    });
    // One adapter often has several IPv6 addresses, which are as good as each other.
    adapters.dedup_by(|a, b| a.name == b.name && a.address.is_ipv6() && b.address.is_ipv6());
    let dialled = |adapter: &Adapter| SocketAddr::new(adapter.address, listening.port());
    match adapters.as_slice() {
        [] => listening.to_string(),
        [only] => dialled(only).to_string(),
        several => {
            let named = several.iter().map(|it| format!("{} ({})", dialled(it), it.name));
            named.collect::<Vec<_>>().join(" or ")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_live_adapter_is_shown_and_virtual_ones_come_last() {
        let adapters = [
            ("eth0", "192.0.2.1", false),
            ("docker0", "192.0.2.2", true),
            ("vEthernet (WSL)", "192.0.2.3", true),
            ("wlan0", "2001:db8::1", true),
            ("wlan0", "2001:db8::2", true),
            ("wlan0", "192.0.2.4", true),
        ];
        let adapters = adapters.map(|(name, address, is_up)| Adapter {
            name: name.to_owned(),
            address: address.parse().unwrap(),
            is_up,
        });
        assert_eq!(
            describe("[::]:9".parse().unwrap(), adapters.into()),
            "192.0.2.4:9 (wlan0) or [2001:db8::1]:9 (wlan0) or 192.0.2.2:9 (docker0) or 192.0.2.3:9 (vEthernet (WSL))"
        );
    }
}
