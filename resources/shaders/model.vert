// Karts and props. A vertex's alpha says how much of its instance's paint it takes.
VARYING vec3 sunlit;
VARYING vec3 shaded;
VARYING vec3 lightPlace;

void MAIN()
{
    vec4 world = INSTANCE_MODEL_MATRIX * vec4(VERTEX, 1.0);
    POSITION = VIEWPROJECTION_MATRIX * world;
    vec3 normal = normalize(mat3(INSTANCE_MODEL_MATRIX) * NORMAL);
    vec3 colour = COLOR.rgb * mix(vec3(1.0), INSTANCE_DATA.rgb, COLOR.a);
    float gleam = pow(max(dot(normal, normalize(sun + normalize(CAMERA_POSITION - world.xyz))), 0.0), 20.0);

    // They take only half of the sky's tint, so that paint is the same in every arena. The data's w
    // is the white flash of a hit.
    vec3 ambient = mix(shade, vec3(0.86), 0.5) * mix(0.75, 1.0, normal.y * 0.5 + 0.5);
    shaded = colour * ambient + 0.55 * INSTANCE_DATA.w;
    sunlit = shaded + colour * mix(sunlight, vec3(0.36), 0.5) * max(dot(normal, sun), 0.0) + 0.18 * gleam;
    float height = world.y + 0.2 - lightPlacement.z;
    lightPlace = vec3((world.xz - sun.xz / sun.y * (height - 8.0) - lightPlacement.xy) * lightPlacement.w, height);
}
