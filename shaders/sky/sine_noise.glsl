// Fractal noise from about -1 to 1, made of sine waves so that it needs no hash. Each octave is
// rotated, and domain-warped by the one before. The largest features are about 3 units across, and
// octaves finer than `blur` fade out.
float sine_noise(vec3 position, float blur, int octaves) {
    const mat3 turn = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    const float lacunarity = 1.9;
    const float gain = 0.7;
    const float warp = 0.3;
    float sum = 0.0;
    float amplitude = 0.45;
    for (int octave = 0; octave < octaves; octave++) {
        vec3 wave = sin(position);
        sum += amplitude * max(1.0 - 0.5 * blur, 0.0) * dot(wave, wave.yzx);
        position = turn * (position + warp * wave.zxy) * lacunarity + 1.7;
        blur *= lacunarity;
        amplitude *= gain;
    }
    return sum;
}
