// See Look in app/view/sprites.h.
VARYING vec2 place;
VARYING vec4 tint;
VARYING vec3 shape; // hardness, hollow, squareness

void MAIN()
{
    POSITION = INSTANCE_MODELVIEWPROJECTION_MATRIX * vec4(VERTEX, 1.0);
    place = VERTEX.xy;

    // Premultiplied, so that the same blending serves smoke and light.
    tint = vec4(INSTANCE_COLOR.rgb, 1.0 - INSTANCE_DATA.x) * INSTANCE_COLOR.a;
    shape = INSTANCE_DATA.yzw;
}
