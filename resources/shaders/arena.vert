// The arena: lit a face at a time. A vertex with no normal is sky, or glows.
VARYING vec3 sunlit;
VARYING vec3 shaded;
VARYING vec4 lightPlace; // xy along the sun, zw from above
VARYING vec4 place;      // xy in the shadow map, z height, w haze
VARYING vec2 weavePlace;
VARYING vec3 weave;      // bend, cells, contrast

void MAIN()
{
    POSITION = MODELVIEWPROJECTION_MATRIX * vec4(VERTEX, 1.0);
    float solid = dot(NORMAL, NORMAL);
    vec3 ambient = shade * mix(vec3(1.07, 0.94, 0.83), vec3(1.0), NORMAL.y * 0.5 + 0.5) + 0.05 * NORMAL.x;
    shaded = mix(vec3(1.0), ambient, solid) * COLOR.rgb;
    sunlit = shaded + sunlight * max(dot(NORMAL, sun), 0.0) * COLOR.rgb;

    // Looked up a little way out, so that no face shades itself. The numbers are BakedLight's.
    float cell = 1.0 / (1024.0 * lightPlacement.w);
    vec3 probe = VERTEX + NORMAL * vec3(0.15 + 2.0 * cell, 0.1, 0.15 + 2.0 * cell);
    vec2 slant = sun.xz / sun.y;
    float height = probe.y - lightPlacement.z;
    lightPlace = (vec4(probe.xz - slant * (height - 8.0), probe.xz) - lightPlacement.xyxy) * lightPlacement.w;
    place.xy = (VERTEX.xz - slant * (VERTEX.y - shadowPlacement.z) - shadowPlacement.xy) * shadowPlacement.w;
    place.z = mix(1000.0, height + 0.05 + 2.0 * cell * length(NORMAL.xz), solid);
    place.w = solid * POSITION.w / haze.w;

    weavePlace = UV0;
    weave = vec3(UV1, COLOR.a);
}
