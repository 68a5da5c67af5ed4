//! Opens a window that fits the monitor, or says why there can be none.

use super::backdrop;
use crate::text::{Diagnostic, Result};
use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::dpi::{LogicalSize, PhysicalPosition};
use ggez::winit::event::WindowEvent;
use ggez::winit::event_loop::EventLoop;
use ggez::winit::window::Window;
use ggez::{Context, ContextBuilder, GameError};

/// Pixels along a side of the window.
pub const LARGEST: u32 = 8192 - 2 * backdrop::MARGIN;
/// Sizes are in the system's points.
const USUAL: Size = [1280, 720];
const LEAST: Size = [640, 400];
/// The height of a title bar and a task bar, which no system tells us.
const BARS: u32 = 110;

pub type Size = [u32; 2];

/// It is hidden until it is shown.
pub fn open() -> Result<(Context, EventLoop<()>)> {
    let mode = WindowMode {
        logical_size: Some(LogicalSize::<u32>::from(USUAL).cast()),
        visible: false,
        ..WindowMode::default()
    };
    ContextBuilder::new("dead-reckoning", "dead-reckoning")
        .with_conf_file(false)
        // ggez's fallback, OpenGL, cannot present, and to try it destroys the window.
        .backend(Backend::OnlyPrimary)
        .window_setup(WindowSetup::default().title("Dead Reckoning"))
        .window_mode(
            mode.resizable(true)
                .max_dimensions(LARGEST as f32, LARGEST as f32)
                .resize_on_scale_factor_change(true),
        )
        .build()
        .map_err(explain)
}

/// At the size that it was left at, as far as the monitor allows. Gives the size that it asked for.
pub fn show(ggez: &mut Context, remembered: Option<Size>) -> Size {
    let (window, wanted) = (ggez.gfx.window(), remembered.unwrap_or(USUAL));
    let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
    let monitor = monitor.filter(|monitor| monitor.size().height > 0);
    let room = monitor.as_ref().map(|it| it.size().to_logical::<u32>(it.scale_factor()).into());
    let size = fitted(wanted, room.unwrap_or([LARGEST; 2]));
    let (mut id, logical) = (window.id(), LogicalSize::<u32>::from(size));
    let resized = (size != USUAL)
        .then(|| window.request_inner_size(logical).unwrap_or_else(|| window.inner_size()));
    if let Some(monitor) = monitor.filter(|_| size != USUAL) {
        let (own, all) = (logical.to_physical::<i32>(monitor.scale_factor()), monitor.size());
        let (corner, spare) = (monitor.position(), |all: u32, own: i32| all as i32 - own);
        window.set_outer_position(PhysicalPosition::new(
            corner.x + spare(all.width, own.width) / 2,
            corner.y + spare(all.height, own.height) / 4,
        ));
    }
    window.set_min_inner_size(Some(LogicalSize::<u32>::from(LEAST)));
    window.set_visible(true);
    // Wayland sends no event for it, and macOS sends one before anyone is listening.
    if let Some(size) = resized {
        ggez::event::process_window_event(ggez, &mut id, &mut WindowEvent::Resized(size));
    }
    size
}

pub fn size(window: &Window) -> Size {
    window.inner_size().to_logical::<u32>(window.scale_factor()).into()
}

/// No larger than a monitor has room for, and of the same shape.
fn fitted(wanted: Size, [width, height]: Size) -> Size {
    let share = |room: u32, side: u32| f64::from(room) / f64::from(side.max(1));
    let scale = share(width, wanted[0]).min(share(height.saturating_sub(BARS), wanted[1])).min(1.0);
    [0, 1].map(|axis| ((f64::from(wanted[axis]) * scale).round() as u32).max(LEAST[axis]))
}

pub fn explain(error: GameError) -> Diagnostic {
    let cause = match error {
        GameError::EventLoopError(_) | GameError::WindowCreationError(_) => {
            "there is no display, or it cannot be reached (see DISPLAY and WAYLAND_DISPLAY)"
                .to_owned()
        }
        GameError::GraphicsInitializationError | GameError::RequestDeviceError(_) => {
            let needed = match std::env::consts::OS {
                "macos" => "Metal",
                "windows" => "DirectX 12 or Vulkan (update the graphics driver)",
                _ => "Vulkan (on Debian, install mesa-vulkan-drivers)",
            };
            format!("no graphics driver here has {needed}")
        }
        other => other.to_string(),
    };
    Diagnostic::new(format!(
        "cannot show the window: {cause}. These commands need none: predict, run, replay, check, \
         convert, generate, atlas, campaign, maps and duel"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_leaves_room_for_the_task_bar() {
        assert_eq!(fitted(USUAL, [1920, 1080]), USUAL);
        // 1080 lines at 150%.
        assert_eq!(fitted(USUAL, [1280, 720]), [1084, 610]);
        assert_eq!(fitted([3000, 1000], [1500, 1080]), [1500, 500]);
        assert_eq!(fitted([0, u32::MAX], [100, 100]), LEAST);
    }
}
