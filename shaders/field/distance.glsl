// The signed distance to cloud, in half-resolution cells, as the traits atlas stores it in 8 bits.

// The range that is stored, outside the cloud and inside it.
const float DISTANCE_OUTSIDE = 24.0;
const float DISTANCE_INSIDE = 7.875;
const float CODES_PER_CELL = 8.0; // 255 over the whole range

// Filtering a distance can overstate it by half a cell's diagonal; the rest covers rounding.
const float DISTANCE_FILTER_ERROR = 0.9;

float encode_distance(float cells) {
    return floor((clamp(cells, -DISTANCE_INSIDE, DISTANCE_OUTSIDE) + DISTANCE_INSIDE) *
                 CODES_PER_CELL) /
           255.0;
}

float decode_distance(float code) {
    return code * (DISTANCE_OUTSIDE + DISTANCE_INSIDE) - DISTANCE_INSIDE;
}
