// Paints egui's meshes.

// `position` is a share of the window, from its top left corner.
@vertex
fn vs_main(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Fragment {
    return Fragment(vec4(position * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv, colour);
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    return in.colour * textureSampleLevel(picture, picture_sampler, in.uv, 0.0);
}
