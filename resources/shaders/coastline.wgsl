// Inks the shore at one width on screen, whatever the zoom. Each end of an edge comes twice,
// with `offset` pointing out to either side and `side.x` saying which.

const INK = vec3(0.2, 0.17, 0.13);
const WIDTH = 1.4;

struct Draw {
    colour: vec4<f32>,
    source: vec4<f32>,
    transform: mat4x4<f32>,
}

@group(0) @binding(0) var<uniform> draw: Draw;

@vertex
fn vs_main(
    @location(0) position: vec2<f32>,
    @location(1) offset: vec2<f32>,
    @location(2) side: vec4<f32>,
) -> Fragment {
    let reach = WIDTH * 0.5 * chart.point + chart.pixel;
    let placed = draw.transform * vec4(position + offset * reach, 0.0, 1.0);
    return Fragment(placed, vec2(side.x * reach, 0.0), side);
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let cover = inked(in.uv.x, WIDTH * clamp(1.5 / chart.point, 0.5, 1.0));
    return vec4(to_linear(INK), cover * (2.0 - cover));
}
