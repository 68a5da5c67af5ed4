// Shared by the shaders of the chart. For the water, the rose and the land, `uv` is a place on the map, in metres.

struct Chart {
    // Where the map's north-west corner lies in clip space, and how far a metre goes there.
    clip_corner: vec2<f32>,
    clip_per_metre: vec2<f32>,
    // Metres that the relief texture covers.
    extent: vec2<f32>,
    downwind: vec2<f32>,
    // The compass rose.
    rose: vec2<f32>,
    rose_radius: f32,
    // Metres to a pixel, and to an interface point.
    pixel: f32,
    point: f32,
    seconds: f32,
    wind_speed: f32,
    // WebGL2 needs the size to be a multiple of 16 bytes.
    padding: f32,
}

@group(1) @binding(0) var<uniform> chart: Chart;

// These are the colours of water, from the deepest up.
const DEEP = vec3(0.21, 0.43, 0.52);
const OPEN = vec3(0.29, 0.55, 0.61);
const SHALLOW = vec3(0.58, 0.79, 0.75);

fn to_clip(at: vec2<f32>) -> vec4<f32> {
    return vec4(chart.clip_corner + at * chart.clip_per_metre, 0.0, 1.0);
}

@vertex
fn vs_main(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) colour: vec4<f32>) -> Fragment {
    return Fragment(to_clip(position), uv, colour);
}

// The canvas blends in sRGB, where thin paint comes out darker than it does in linear light. This gives the
// premultiplied colour that comes nearest to a blend in light, over anything from `darker` to `lighter`.
// Light is taken to be the square of a colour.
fn blended_as_light(paint: vec3<f32>, alpha: f32, darker: vec3<f32>, lighter: vec3<f32>) -> vec4<f32> {
    let over_darker = sqrt(mix(darker * darker, paint * paint, alpha));
    let over_lighter = sqrt(mix(lighter * lighter, paint * paint, alpha));
    let showing_through = dot(over_lighter - over_darker, vec3(1.0)) / dot(lighter - darker, vec3(1.0));
    let added = (over_darker + over_lighter - showing_through * (darker + lighter)) * 0.5;
    return vec4(added, 1.0 - showing_through);
}

// x: metres to the shore, negative on land. y: depth at sea, height on land. z: light on the slope.
fn relief(at: vec2<f32>) -> vec3<f32> {
    return textureSample(picture, picture_sampler, at / chart.extent).xyz;
}

// How much of this pixel a line covers, at `away` metres from its middle and `width` points wide.
fn inked(away: f32, width: f32) -> f32 {
    return saturate((width * 0.5 * chart.point - abs(away)) / chart.pixel + 0.5);
}

fn hash(cell: vec2<f32>) -> vec3<f32> {
    var p = fract(cell.xyx * vec3(0.1031, 0.1973, 0.0973));
    p += dot(p, p.yxz + 31.32);
    return fract((p.xxy + p.yzz) * p.zyx);
}
