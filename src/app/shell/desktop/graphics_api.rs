//! Chooses whether the window is drawn with Vulkan, DirectX 12 or Metal.

use crate::text::{Diagnostic, Result};
use ggez::conf::Backend;

/// Other programs that draw with wgpu read this variable too, but ggez does not.
const VARIABLE: &str = "WGPU_BACKEND";

/// What this system can draw with, by the names that wgpu gives them.
const CHOICES: &[(&str, Backend)] = if cfg!(windows) {
    &[("dx12", Backend::Dx12), ("vulkan", Backend::Vulkan)]
} else if cfg!(target_os = "macos") {
    &[("metal", Backend::Metal)]
} else {
    &[("vulkan", Backend::Vulkan)]
};

/// This ends a sentence about a driver that has failed.
pub const DRIVER_ADVICE: &str = if cfg!(windows) {
    "update the driver, or set the variable WGPU_BACKEND to vulkan or dx12"
} else {
    "update the driver"
};

pub fn choose() -> Result<Backend> {
    if let Some(asked) = asked() {
        first_of(&asked, CHOICES)
    } else if cfg!(windows)
        && let Some(card) = directx_12_card()
    {
        // wgpu would try Vulkan first, and some drivers crash with that where DirectX works.
        Ok(if gives_a_device(&card) { Backend::Dx12 } else { Backend::Vulkan })
    } else {
        // ggez's fallback, OpenGL, cannot present, and to try it destroys the window.
        Ok(Backend::OnlyPrimary)
    }
}

/// Says what is lacking, when no device could be had.
pub fn explain_lack() -> String {
    if let Some(asked) = asked() {
        return format!(
            "no graphics driver here has what {VARIABLE} asks for, {asked:?} (unset it)"
        );
    }
    let needed = match std::env::consts::OS {
        "macos" => "Metal",
        "windows" => "DirectX 12 or Vulkan (update the graphics driver)",
        _ => "Vulkan (on Debian, install mesa-vulkan-drivers)",
    };
    format!("no graphics driver here has {needed}")
}

fn asked() -> Option<String> {
    std::env::var(VARIABLE).ok().filter(|asked| !asked.trim().is_empty())
}

/// Windows always has an adapter that draws in software, which does not count.
fn directx_12_card() -> Option<wgpu::Adapter> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::DX12,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        ..wgpu::RequestAdapterOptions::default()
    };
    let adapter = pollster::block_on(instance.request_adapter(&options)).ok()?;
    (adapter.get_info().device_type != wgpu::DeviceType::Cpu).then_some(adapter)
}

/// ggez can try only once in a process, so a device is first made here.
fn gives_a_device(card: &wgpu::Adapter) -> bool {
    let request = wgpu::DeviceDescriptor { required_limits: card.limits(), ..Default::default() };
    pollster::block_on(card.request_device(&request)).is_ok()
}

/// Gives the first of a list of names, such as `gl,vk`, that is among the choices.
fn first_of(asked: &str, choices: &[(&str, Backend)]) -> Result<Backend> {
    for asked_name in asked.split(',').map(wgpu::Backends::from_comma_list) {
        for &(name, backend) in choices {
            if asked_name == wgpu::Backends::from_comma_list(name) {
                return Ok(backend);
            }
        }
    }
    let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
    Err(Diagnostic::new(format!(
        "{VARIABLE} is {asked:?}, which the game cannot draw with here; unset it, or set it to {}",
        names.join(" or ")
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOWS: &[(&str, Backend)] = &[("dx12", Backend::Dx12), ("vulkan", Backend::Vulkan)];

    #[test]
    fn the_first_name_that_this_system_has_is_taken_however_it_is_spelt() {
        assert_eq!(first_of("DX12", WINDOWS).unwrap(), Backend::Dx12);
        assert_eq!(first_of("d3d12,vulkan", WINDOWS).unwrap(), Backend::Dx12);
        assert_eq!(first_of("metal, vk, dx12", WINDOWS).unwrap(), Backend::Vulkan);
    }

    #[test]
    fn a_name_that_cannot_be_drawn_with_is_refused_with_those_that_can() {
        let error = first_of("gl", WINDOWS).unwrap_err().to_string();
        assert!(error.contains("WGPU_BACKEND is \"gl\"") && error.ends_with("dx12 or vulkan"));
    }
}
