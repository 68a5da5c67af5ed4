// The compass rose that is printed on the water.

const PALE = vec3(0.93, 0.92, 0.80);
const DARK = vec3(0.10, 0.24, 0.31);
const TAU = 6.2831853;

// How far a place is along and across the nearest of `count` spokes, the first `start` turns from north.
fn spoke(radius: f32, turns: f32, count: f32, start: f32) -> vec2<f32> {
    let angle = (fract((turns - start) * count + 0.5) - 0.5) / count * TAU;
    return radius * vec2(cos(angle), sin(angle));
}

// Lays a point of the star over `under`, with one half lit and the other in shade.
fn ray(under: vec4<f32>, at: vec2<f32>, length: f32, width: f32) -> vec4<f32> {
    let inside = (length - at.x) * width - abs(at.y);
    let shade = mix(PALE, DARK, saturate(at.y / chart.pixel + 0.5));
    return mix(under, vec4(shade, 1.0), saturate(inside / chart.pixel + 0.5));
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let size = chart.rose_radius;
    let at = in.uv - chart.rose;
    let radius = length(at);
    let turns = atan2(at.x, -at.y) / TAU;

    let rings = inked(radius - size * 0.86, 1.4) + inked(radius - size * 0.77, 1.0) + inked(radius - size * 0.42, 1.0);
    let ticks = inked(spoke(radius, turns, 64.0, 0.0).y, 1.0) * step(abs(radius - size * 0.815), size * 0.045);
    var paint = vec4(PALE, saturate(rings + ticks));
    paint = ray(paint, spoke(radius, turns, 8.0, 0.0625), size * 0.55, 0.13);
    paint = ray(paint, spoke(radius, turns, 4.0, 0.125), size * 0.72, 0.15);
    paint = ray(paint, spoke(radius, turns, 4.0, 0.0), size * select(0.95, 1.18, abs(turns) < 0.125), 0.13);
    return blended_as_light(paint.rgb, paint.a * 0.067, DEEP, OPEN);
}
