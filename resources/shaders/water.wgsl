// `FINE` is set in front of this, and is false at low quality.

const FOAM = vec3(0.93, 0.97, 0.94);

// Short crests that rise, run before the wind and fade: one to a cell.
fn crests(at: vec2<f32>) -> f32 {
    let size = 22.0 * exp2(max(ceil(log2(chart.point * 2.2)), 0.0));
    let along = dot(at, chart.downwind) - chart.seconds * chart.wind_speed * 0.22;
    let across = dot(at, vec2(-chart.downwind.y, chart.downwind.x));
    let row = floor(along / size);
    let grid = vec2(across / size + row * 0.37, along / size);
    let luck = hash(floor(grid));
    let local = fract(grid) - 0.3 - 0.4 * luck.xy;
    let life = 1.0 - abs(fract(chart.seconds * 0.11 + luck.z * 7.0) * 2.0 - 1.0);
    let taper = saturate(1.0 - local.x * local.x * 26.0);
    let bow = (local.y + local.x * local.x * 1.5) * size;
    return inked(bow, 1.3) * taper * smoothstep(0.35, 0.9, life) * min(chart.wind_speed * 0.125, 1.2);
}

// Light on the swell: three trains of waves that run before the wind, each bent by the others.
fn ripples(at: vec2<f32>) -> f32 {
    let p = vec2(dot(at, chart.downwind), dot(at, vec2(-chart.downwind.y, chart.downwind.x)));
    let t = chart.seconds * (0.5 + chart.wind_speed * 0.06);
    let bend = sin(p.y * 0.071 + sin(p.x * 0.043) * 2.0) * 2.2;
    let swell = sin(p.x * 0.21 + bend - t);
    let chop = sin(p.x * 0.47 + p.y * 0.23 - bend * 1.3 - t * 1.5) * sin(p.x * 0.39 - p.y * 0.31 + swell - t * 1.3);
    return (0.012 * swell + 0.016 * chop) * saturate(2.0 - chart.point) * min(0.4 + chart.wind_speed * 0.08, 1.5);
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let sounding = relief(in.uv);
    let shore = sounding.x;
    let depth = max(sounding.y, 0.0);

    // Depth is tinted in bands, as on a chart, with a contour between each two.
    let level = sqrt(depth) * 0.4;
    let tint = mix(level, floor(level) + 0.5, 0.4 * step(level, 3.0));
    var colour = mix(mix(SHALLOW, OPEN, smoothstep(0.0, 2.7, tint)), DEEP, smoothstep(2.2, 5.5, tint));
    let contour = clamp(round(level), 1.0, 3.0) / 0.4;
    colour = mix(colour, FOAM, 0.13 * inked(depth - contour * contour, 1.0));

    // Rhumb lines run out from the rose. Folding the plane into an eighth leaves three to draw.
    let off = abs(in.uv - chart.rose);
    let folded = vec2(max(off.x, off.y), min(off.x, off.y));
    let rhumb = min(folded.y, min((folded.x - folded.y) * 0.7071, abs(dot(folded, vec2(0.3827, -0.9239)))));
    colour = mix(colour, FOAM, 0.035 * inked(rhumb, 1.0));
    if FINE {
        colour *= 1.0 + ripples(in.uv);
    }
    colour = mix(colour, FOAM, 0.3 * crests(in.uv) * smoothstep(6.0, 16.0, shore));

    let swell = abs(fract(shore * 0.3 + chart.seconds * 0.16 + sounding.z * 2.0) - 0.5) / 0.3;
    let surf = inked(swell, 1.2) * (1.0 - smoothstep(1.0, 6.5, shore)) * saturate(1.6 - chart.point);
    colour = mix(colour, FOAM, 0.6 * surf + 0.45 * (1.0 - smoothstep(0.0, 2.0, shore)));
    return vec4(colour, 1.0);
}
