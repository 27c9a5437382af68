// The debugger's ghosts and lines: one colour, with just enough shading to show the shape.
VARYING vec4 tint;

void MAIN()
{
    POSITION = INSTANCE_MODELVIEWPROJECTION_MATRIX * vec4(VERTEX, 1.0);
    tint = vec4(INSTANCE_COLOR.rgb * (0.85 + 0.15 * NORMAL.y), 1.0) * INSTANCE_COLOR.a;
}
