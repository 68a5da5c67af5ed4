// A Tiled map's own art. `uv` is a place in the picture, and `colour.a` is the sprite's opacity.

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let texel = textureSample(picture, picture_sampler, in.uv);
    // Anything may lie under a sprite, so the blend is made right for middling shades.
    return blended_as_light(texel.rgb, texel.a * in.colour.a, vec3(0.3), vec3(0.8));
}
