// Paints egui's meshes. They are made for blending in sRGB and the frame blends in linear light, so
// coverage is bent to match: otherwise dark text looks thin and pale strokes look fat.

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let paint = in.colour * textureSample(picture, picture_sampler, in.uv);
    let colour = min(paint.rgb / max(paint.a, 0.0001), vec3(1.0));
    let lightness = dot(colour, vec3(0.3, 0.55, 0.15));
    let cover = paint.a * mix(2.0 - paint.a, 0.55 + 0.45 * paint.a, lightness);
    return vec4(to_linear(colour) * cover, cover);
}
