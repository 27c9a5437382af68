VARYING vec3 sunlit;
VARYING vec3 shaded;
VARYING vec3 lightPlace;

void MAIN()
{
    float shadow = clamp((texture(light, lightPlace.xy).r * 40.0 - lightPlace.z) * 1.2, 0.0, 1.0);
    FRAGCOLOR = vec4(mix(sunlit, shaded, shadow), 1.0);
}
