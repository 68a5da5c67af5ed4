// Inks the shore at one width on screen, whatever the zoom. Each end of an edge comes twice,
// with `offset` pointing out to either side and `side.x` saying which.

const INK = vec3(0.2, 0.17, 0.13);
const WIDTH = 1.4;

@vertex
fn vs_ribbon(
    @location(0) position: vec2<f32>,
    @location(1) offset: vec2<f32>,
    @location(2) side: vec4<f32>,
) -> Fragment {
    let reach = WIDTH * 0.5 * chart.point + chart.pixel;
    return Fragment(to_clip(position + offset * reach), vec2(side.x * reach, 0.0), side);
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let cover = inked(in.uv.x, WIDTH * clamp(1.5 / chart.point, 0.5, 1.0));
    // The soft edge is inked a little heavily, so that a thin line does not fade.
    return vec4(INK, 1.0) * min(cover * 1.1, 1.0);
}
