VARYING vec3 sunlit;
VARYING vec3 shaded;
VARYING vec4 lightPlace;
VARYING vec4 place;
VARYING vec2 weavePlace;
VARYING vec3 weave;

void MAIN()
{
    float height = max(place.z, 0.0);
    float shadow = clamp((texture(light, lightPlace.xy).r * 40.0 - height) * 2.0, 0.0, 1.0);
#if @SHADOW_MAP@
    shadow = max(shadow, 1.25 * texture(shadows, place.xy).r * step(place.z, 500.0));
#endif
    vec3 colour = mix(sunlit, shaded, shadow);

    // A checkerboard whose edges are one pixel soft, so that it fades with distance.
    vec2 cell = vec2(mix(weavePlace.x, 0.5, weave.x), weavePlace.y + weave.x * abs(weavePlace.x));
    vec2 pixel = fwidth(cell) + 1e-4;
    vec2 side = clamp((0.25 - abs(fract(cell * 0.5 + 0.25) - 0.5)) * 4.0 / pixel, -1.0, 1.0);
    float square = 0.5 + 0.5 * side.x * side.y;
    vec3 other = weave.z > 0.0 ? mix(vec3(1.0, 0.98, 0.94), shade, shadow) : vec3(0.0);
    colour = mix(colour, other, square * abs(weave.z));

    // In each cell a spectator in a colour of their own, or a window that is lit or dark.
    vec2 seat = floor(weavePlace);
    vec2 within = (weavePlace - seat - 0.5) * 2.3;
    within *= within;
    vec3 luck = fract(fract(dot(seat, vec2(0.7548, 0.5698)) + seat.x * seat.y * 0.137) * vec3(3.0, 7.0, 13.0));
    vec3 fan = mix(vec3(0.95, 0.50, 0.38), vec3(0.40, 0.62, 0.95), step(0.5, luck.x)) * (0.55 + 0.35 * luck.y) + 0.2 * step(0.8, luck.z);
    vec3 pane = luck.x > 0.62 ? vec3(1.0, 0.88, 0.52) : colour * 0.55;
    float inside = weave.y > 0.0 ? 0.7 * clamp((1.0 - within.x - within.y) * 2.0, 0.0, 1.0)
                                 : clamp((0.5 - max(within.x, within.y)) * 0.3 / max(pixel.x, pixel.y), 0.0, 1.0);
    colour *= 1.0 - clamp((texture(surroundings, lightPlace.zw).r * 40.0 - height) * 0.3, 0.0, 0.26);
    colour = mix(colour, weave.y > 0.0 ? fan : pane, abs(weave.y) * inside);

    FRAGCOLOR = vec4(mix(colour, haze.rgb, clamp(place.w - 0.06, 0.0, 0.85)), 1.0);
}
