// Irregular mottling from about -1 to 1 with no hashes: sine waves, each octave turned and bent by
// the one before. The largest features are about 3 units across. Octaves finer than `blur` fade.
float mottling(vec3 position, float blur, int octaves) {
    const mat3 turn = mat3(0.36, 0.48, -0.8, -0.8, 0.6, 0.0, 0.48, 0.64, 0.6);
    float sum = 0.0;
    float amplitude = 0.45;
    for (int octave = 0; octave < octaves; octave++) {
        vec3 wave = sin(position);
        sum += amplitude * max(1.0 - 0.5 * blur, 0.0) * dot(wave, wave.yzx);
        position = turn * (position + 0.3 * wave.zxy) * 1.9 + 1.7;
        blur *= 1.9;
        amplitude *= 0.7;
    }
    return sum;
}
