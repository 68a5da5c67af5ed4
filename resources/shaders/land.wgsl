const BEACH = vec3(0.95, 0.89, 0.72);
const SCRUB = vec3(0.76, 0.77, 0.54);
const UPLAND = vec3(0.80, 0.70, 0.50);
const SEPIA = vec3(0.42, 0.33, 0.20);
// Metres of height between contours.
const INTERVAL = 7.0;

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let ground = relief(in.uv);
    let height = max(-ground.y, 0.0);
    var colour = mix(BEACH, mix(SCRUB, UPLAND, smoothstep(8.0, 34.0, height)), smoothstep(1.6, 3.4, height));
    colour = mix(colour, in.colour.rgb * mix(1.04, 0.95, smoothstep(1.6, 3.4, height)), in.colour.a);
    colour *= 1.0 + 0.13 * ground.z * smoothstep(1.5, 6.0, height);
    let slope = max(length(vec2(dpdx(height), dpdy(height))) / chart.pixel, 0.05);
    let contour = max(round(height / INTERVAL), 1.0) * INTERVAL;
    colour = mix(colour, SEPIA, 0.24 * inked((height - contour) / slope, 0.9) * saturate(2.0 - chart.point));
    return vec4(colour, 1.0);
}
