// Shared by the water, the land and the coastline. `uv` is a place on the map, in metres.

struct Chart {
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
}

@group(3) @binding(0) var<uniform> chart: Chart;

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
