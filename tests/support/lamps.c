#include "lamps.h"

#include "air.h"

#include <math.h>

cumulus_light_desc lamp_at(cumulus_light_desc lamp, vector position) {
    lamp.position[0] = position.x;
    lamp.position[1] = position.y;
    lamp.position[2] = position.z;
    return lamp;
}

cumulus_light_desc point_lamp(vector position, double intensity) {
    cumulus_light_desc lamp;
    cumulus_light_desc_init(&lamp, sizeof lamp);
    lamp.type = CUMULUS_LIGHT_POINT;
    lamp.intensity[RED] = (float)intensity;
    lamp.intensity[GREEN] = lamp.intensity[BLUE] = 0.0f;
    return lamp_at(lamp, position);
}

cumulus_light_desc spot_lamp(vector position, double intensity, vector direction, double angle) {
    cumulus_light_desc lamp = point_lamp(position, intensity);
    lamp.type = CUMULUS_LIGHT_SPOT;
    store_direction(direction, lamp.direction);
    lamp.inner_angle = (float)(0.75 * angle);
    lamp.outer_angle = (float)angle;
    return lamp;
}

cumulus_light_desc area_lamp(vector position, double intensity, vector direction, double width,
                             double height) {
    cumulus_light_desc lamp = point_lamp(position, intensity);
    lamp.type = CUMULUS_LIGHT_AREA;
    store_direction(direction, lamp.direction);
    lamp.size[0] = (float)width;
    lamp.size[1] = (float)height;
    return lamp;
}

cumulus_light *add_lamp(cumulus_light_desc lamp) {
    return world_add_light(&lamp);
}

void set_lamp(cumulus_light *light, cumulus_light_desc lamp) {
    assert_ok(cumulus_light_set(light, &lamp));
}

static vector unit_of(const float direction[3]) {
    return vector_normalize((vector){direction[0], direction[1], direction[2]});
}

/* `across` and `up` run from -0.5 to 0.5 over a rectangle. */
static vector point_on(const cumulus_light_desc *lamp, double across, double up) {
    const vector centre = {lamp->position[0], lamp->position[1], lamp->position[2]};
    if (lamp->type != CUMULUS_LIGHT_AREA) {
        return centre;
    }
    const vector axis = unit_of(lamp->direction);
    const vector wish = unit_of(lamp->width_direction);
    const vector width =
        vector_normalize(vector_subtract(wish, vector_scale(axis, vector_dot(axis, wish))));
    const vector height = {axis.y * width.z - axis.z * width.y, axis.z * width.x - axis.x * width.z,
                           axis.x * width.y - axis.y * width.x};
    return vector_add(centre, vector_add(vector_scale(width, across * lamp->size[0]),
                                         vector_scale(height, up * lamp->size[1])));
}

/* The share of its intensity that a lamp sends one way. A rectangle follows Lambert's law. */
static double profile(const cumulus_light_desc *lamp, vector outward) {
    const double cosine = vector_dot(outward, unit_of(lamp->direction));
    if (lamp->type == CUMULUS_LIGHT_SPOT) {
        const double fade =
            (lamp->outer_angle - acos(fmin(cosine, 1))) / (lamp->outer_angle - lamp->inner_angle);
        const double held = fmin(fmax(fade, 0), 1);
        return held * held * (3 - 2 * held);
    }
    return lamp->type == CUMULUS_LIGHT_AREA ? fmax(cosine, 0) : 1;
}

/* Irradiance times phase, over the lamp's intensity. */
static double scattered_share(const cumulus_light_desc *lamp, ball cloud, double anisotropy,
                              ray seen) {
    const int side = lamp->type == CUMULUS_LIGHT_AREA ? 10 : 1;
    double sum = 0.0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const vector source =
                point_on(lamp, (column + 0.5) / side - 0.5, (row + 0.5) / side - 0.5);
            const vector offset = vector_subtract(source, seen.origin);
            const double distance = vector_length(offset);
            const ray shadow = {seen.origin, vector_scale(offset, 1 / distance)};
            const double in_cloud =
                fmin(ray_length_in_ball(shadow, cloud.centre, cloud.radius), distance);
            sum += profile(lamp, vector_scale(shadow.direction, -1)) / (distance * distance) *
                   exp(-cloud.extinction * in_cloud) *
                   henyey_greenstein(anisotropy, vector_dot(seen.direction, shadow.direction));
        }
    }
    return sum / (side * side);
}

picture expected_lamplit_ball(const view *camera, ball cloud, double anisotropy,
                              const cumulus_light_desc *lamps, int count) {
    enum { STEPS = 48 };
    const picture image = picture_create(camera->frame.viewport[2], camera->frame.viewport[3]);
    for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
        const ray line = view_ray(camera, pixel % image.width, pixel / image.width);
        const double length = ray_length_in_ball(line, cloud.centre, cloud.radius);
        const double entry =
            vector_dot(vector_subtract(cloud.centre, line.origin), line.direction) - 0.5 * length;
        float *shown = picture_at(image, pixel, 0);
        shown[TRANSMITTANCE] = (float)exp(-cloud.extinction * length);
        for (int step = 0; step < STEPS && length > 0.0; ++step) {
            const double depth = (step + 0.5) / STEPS * length;
            const ray seen = {ray_at(line, entry + depth), line.direction};
            const double weight =
                exp(-cloud.extinction * depth) * cloud.extinction * length / STEPS;
            for (int index = 0; index < count; ++index) {
                const double share =
                    weight * scattered_share(&lamps[index], cloud, anisotropy, seen);
                shown[RED] += (float)(share * lamps[index].intensity[RED]);
                shown[GREEN] += (float)(share * lamps[index].intensity[GREEN]);
            }
        }
    }
    return image;
}
