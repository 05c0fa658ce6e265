#include "measures.h"

view *dark_view(int width, int height, cumulus_quality quality) {
    set_green_ambient(0, 0);
    return view_create(width, height, quality);
}

view *flat_view(int width, int height, double pixel_m) {
    view *camera = dark_view(width, height, CUMULUS_QUALITY_MEDIUM);
    view_set_orthographic(camera, height * pixel_m);
    return camera;
}

const float *middle_of(picture image) {
    return picture_at(image, image.width / 2, image.height / 2);
}

double covered_pixels(picture image) {
    return picture_opacity(image) * image.width * image.height;
}

vector centroid_of(picture image) {
    vector sum = {0, 0, 0};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const vector place = {x + 0.5 - 0.5 * image.width, y + 0.5 - 0.5 * image.height, 0};
            sum = vector_add(sum, vector_scale(place, 1 - picture_at(image, x, y)[TRANSMITTANCE]));
        }
    }
    ck_assert_double_gt(covered_pixels(image), 0.01);
    return vector_scale(sum, 1 / covered_pixels(image));
}

cumulus_volume *add_trace_of_cloud(void) {
    return add_grid(grid_box((vector){1024, 1024, 256}, 128, 1.0f),
                    plain_medium(1e-9, matrix_identity()));
}
