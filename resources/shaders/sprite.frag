VARYING vec2 place;
VARYING vec4 tint;
VARYING vec3 shape;

void MAIN()
{
    vec2 square = place * place * vec2(1.0, step(shape.z, 1.5));
    float radius = sqrt(mix(square.x + square.y, length(square), shape.z));
    float inner = shape.y > 0.0 ? radius - shape.y : 1.0;
    FRAGCOLOR = tint * clamp(min(1.0 - radius, inner) * shape.x, 0.0, 1.0);
}
