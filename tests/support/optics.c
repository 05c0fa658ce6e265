#include "optics.h"

#include "grids.h"

#include <math.h>

double henyey_greenstein(double anisotropy, double cosine) {
    const double square = anisotropy * anisotropy;
    return (1 - square) / (4 * PI * pow(1 + square - 2 * anisotropy * cosine, 1.5));
}

static picture picture_of_viewport(const view *camera) {
    return picture_create(camera->frame.viewport[2], camera->frame.viewport[3]);
}

picture expected_slab(const view *camera, double least_z, double greatest_z, double extinction) {
    const picture image = picture_of_viewport(camera);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const ray line = view_ray(camera, x, y);
            const double to_least = fmax((least_z - line.origin.z) / line.direction.z, 0.0);
            const double to_greatest = fmax((greatest_z - line.origin.z) / line.direction.z, 0.0);
            picture_at(image, x, y)[TRANSMITTANCE] =
                (float)exp(-extinction * fabs(to_least - to_greatest));
        }
    }
    return image;
}

static double sunlit_share(ray line, ball cloud, vector to_light) {
    enum { STEPS = 200 };
    const double length = ray_length_in_ball(line, cloud.centre, cloud.radius);
    const double middle = vector_dot(vector_subtract(cloud.centre, line.origin), line.direction);
    const double entry = fmax(middle - 0.5 * length, 0.0);
    double sum = 0.0;
    for (int step = 0; step < STEPS && length > 0.0; ++step) {
        const double depth = (step + 0.5) / STEPS * length;
        const ray shadow_ray = {ray_at(line, entry + depth), vector_normalize(to_light)};
        const double path = depth + ray_length_in_ball(shadow_ray, cloud.centre, cloud.radius);
        sum += exp(-cloud.extinction * path) * cloud.extinction * length / STEPS;
    }
    return sum;
}

picture expected_ball(const view *camera, ball cloud, vector to_light) {
    const picture image = picture_of_viewport(camera);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const ray line = view_ray(camera, x, y);
            const double length = ray_length_in_ball(line, cloud.centre, cloud.radius);
            picture_at(image, x, y)[SUNLIGHT] = (float)sunlit_share(line, cloud, to_light);
            picture_at(image, x, y)[TRANSMITTANCE] = (float)exp(-cloud.extinction * length);
        }
    }
    return image;
}

static double metres_of_cloud(ray line, const cumulus_grid *grid, matrix local_from_world) {
    enum { METRES = 1200 };
    const vector start = matrix_apply(local_from_world, line.origin);
    const vector step = vector_subtract(matrix_apply(local_from_world, ray_at(line, 1.0)), start);
    const vector cells = {grid->cells[0] + 1.0, grid->cells[1] + 1.0, grid->cells[2] + 1.0};
    const double reach = 0.5 * vector_length(cells) * grid->cell_size;
    double sum = 0.0;
    for (int metre = 0; metre < METRES; ++metre) {
        const vector point = vector_add(start, vector_scale(step, metre + 0.5));
        if (vector_dot(point, point) < reach * reach) {
            sum += grid_sample(grid, point);
        }
    }
    return sum;
}

picture expected_grid(const view *camera, const cumulus_grid *grid, matrix local_from_world,
                      double extinction) {
    const picture image = picture_of_viewport(camera);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const double metres = metres_of_cloud(view_ray(camera, x, y), grid, local_from_world);
            picture_at(image, x, y)[TRANSMITTANCE] = (float)exp(-extinction * metres);
        }
    }
    return image;
}
