// Random numbers: the 32-bit permuted congruential generator (O'Neill 2014), with its RXS-M-XS
// output.

uint random_bits(inout uint state) {
    state = state * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// Never 0 or 1, so its logarithm is finite.
float random_unit(inout uint state) {
    return (float(random_bits(state) >> 9u) + 0.5) / 8388608.0;
}

// The stream of the path in hand.
uint path_random = 0u;

float random() {
    return random_unit(path_random);
}

// Starts a stream that depends on nothing else, so that a picture repeats however its work is
// shared out.
void seed_path(uint pixel, uint path_index) {
    uint mixed = random_bits(pixel) ^ path_index;
    path_random = random_bits(mixed);
}
