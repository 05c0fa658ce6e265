#include "output/shadow.h"

#include "core/bindings.h"

#include <math.h>

// Under this sine of the light's elevation, its rays no longer start from a level plane.
static const double GRAZING_SINE = 0.05;
static const double METRES_PER_KILOMETRE = 1000.0;
// Rays last for four frames in which the light turns by less than this, in radians, and the map
// moves by fewer texels. Those that wrap round meanwhile are of its border, which is alike on all
// sides.
static const double LASTING_TURN = 1e-3;
static const double LASTING_TEXELS = 1.5;
// Depths count from the centre, so it stays behind along the light by up to this. They are finest
// near it.
static const double MOST_LAG_M = 1000.0;

cumulus_result cml_shadow_prepare(cml_outputs *outputs, cml_output_kernels *kernels, cml_gl *gl,
                                  const cumulus_pass_desc *desc) {
    const int side = (int)desc->shadow_resolution;
    const cml_texture_desc descs[] = {
        {"ray parts", GL_RGBA16F, {side, side, 2}, CML_LAYERS, CML_ACCOUNT_PASS},
        {"shadow depth", GL_RGBA16F, {side, side, 2}, CML_LAYERS, CML_ACCOUNT_PASS},
        {"shadow", GL_RGBA16F, {side, side, 0}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
    };
    CML_TRY(cml_output_kernel_provide(kernels, gl, CML_KERNEL_SHADOW));
    CML_TRY(cml_output_kernel_provide(kernels, gl, CML_KERNEL_SMOOTH_PARTS));
    return cml_outputs_fit(outputs, gl, descs, CML_COUNT(descs));
}

// Its columns go across the map, up it and along the light, a metre each as the light sees them.
// The second is slid along the light until it is level. A deck is then equally deep all over the
// map, and beyond it.
static cml_matrix map_axes(cml_vector to_light) {
    const double sine = to_light.at[1];
    const double cosine = hypot(to_light.at[0], to_light.at[2]);
    const cml_vector bearing =
        cosine > 0.0 ? (cml_vector){{to_light.at[0] / cosine, 0, to_light.at[2] / cosine}}
                     : (cml_vector){{0, 0, 1}};
    const cml_vector up = {{-sine * bearing.at[0], cosine, -sine * bearing.at[2]}};
    const double slide = cosine * sine / fmax(sine * sine, GRAZING_SINE * GRAZING_SINE);
    const cml_vector columns[3] = {{{bearing.at[2], 0, -bearing.at[0]}},
                                   cml_vector_moved(up, to_light, -slide),
                                   cml_vector_scaled(to_light, -1.0)};
    cml_matrix axes = cml_scaling(1, 1, 1);
    for (int i = 0; i < 9; i++) {
        axes.at[i % 3][i / 3] = columns[i / 3].at[i % 3];
    }
    return axes;
}

// By whole texels from where it was. A lattice through the origin would swing about that as the
// light turns, however far away the camera is. Returns whether the rays still last.
static bool follow_eye(cml_outputs *outputs, cml_matrix axes, double texel_m, int side,
                       cml_vector eye, bool do_last) {
    const cml_vector centre = outputs->has_centre ? outputs->centre : eye;
    cml_vector way =
        cml_affine_direction(cml_affine_inverse(axes), cml_vector_difference(eye, centre));
    do_last = do_last && fmax(fabs(way.at[0]), fabs(way.at[1])) < LASTING_TEXELS * texel_m &&
              fabs(way.at[2]) < MOST_LAG_M;
    for (int axis = 0; axis < 2; axis++) {
        const double texels = round(way.at[axis] / texel_m);
        way.at[axis] = texels * texel_m;
        outputs->scroll[axis] = do_last ? (outputs->scroll[axis] + (int)texels + side) % side : 0;
    }
    way.at[2] = do_last ? 0.0 : round(way.at[2] / texel_m) * texel_m;
    outputs->centre = cml_vector_moved(centre, cml_affine_direction(axes, way), 1.0);
    outputs->has_centre = true;
    return do_last;
}

// The filter of the parts gives each of a block's four texels a quarter of the weight, so the map
// is the mean of four frames, with no pattern.
static void take_turn(cml_outputs *outputs, struct frame_record *record) {
    const uint32_t turn = outputs->turn++;
    record->block_side = 2;
    record->ray_pixel[0] = (int)((turn + (uint32_t)outputs->scroll[0]) % 2);
    record->ray_pixel[1] = (int)((turn + turn / 2 + (uint32_t)outputs->scroll[1]) % 2);
}

void cml_shadow_aim(cml_outputs *outputs, const cumulus_pass_desc *desc, const cml_space *space,
                    cml_vector eye, bool may_last, struct frame_record *record) {
    const double half_m = (double)desc->shadow_range * SHADOW_BORDER;
    const double texel_m = 2.0 * half_m / desc->shadow_resolution;
    const cml_vector to_light = cml_vector_unit(cml_vector_of(record->to_sun));
    const cml_matrix axes = map_axes(to_light);
    // Near the zenith, the map turns much faster than the light.
    const double lasting_turn = LASTING_TURN * hypot(to_light.at[0], to_light.at[2]);
    may_last = may_last && cml_vector_distance(to_light, outputs->to_light) <= lasting_turn;
    outputs->to_light = to_light;
    if (follow_eye(outputs, axes, texel_m, (int)desc->shadow_resolution, eye, may_last)) {
        take_turn(outputs, record);
    }

    const cml_matrix world_from_shadow = cml_matrix_product(
        cml_matrix_product(cml_translation(outputs->centre), axes),
        cml_matrix_product(cml_scaling(2.0 * half_m, 2.0 * half_m, METRES_PER_KILOMETRE),
                           cml_translation((cml_vector){{-0.5, -0.5, 0}})));
    outputs->shadow_from_host =
        cml_matrix_product(cml_affine_inverse(world_from_shadow), space->world_from_host);

    const cml_vector offset = cml_vector_difference(outputs->centre, eye);
    for (int i = 0; i < 3; i++) {
        const double *row = axes.at[i];
        cml_vector_store((cml_vector){{row[0] * half_m, row[1] * half_m, offset.at[i]}},
                         record->ray_origin[i]);
        record->ray_direction[i][2] = (float)row[2];
    }
    record->viewport[2] = record->viewport[3] = (int)desc->shadow_resolution;
    record->pixel_m = (float)texel_m;
}

void cml_shadow_draw(const cml_outputs *outputs, const cml_output_kernels *kernels, cml_gl *gl,
                     const cml_overcast *overcast, const struct frame_record *record) {
    const float sine = fmaxf(record->to_sun[1], (float)GRAZING_SINE);
    const float over_centre_m = 0.5F * (overcast->base_m + overcast->top_m) -
                                record->eye_altitude_m - record->ray_origin[1][2];
    const float deck[4] = {overcast->cover, -over_centre_m / sine,
                           (overcast->top_m - overcast->base_m) / sine};
    const cml_program *kernel = &kernels->programs[CML_KERNEL_SHADOW];
    cml_program_set_floats(gl, kernel, LOCATION_DECK, deck);
    cml_texture_bind_image(gl, IMAGE_PARTS, &outputs->textures[CML_OUTPUT_PARTS]);
    cml_program_set_ints(gl, kernel, LOCATION_SCROLL, outputs->scroll);
    const int rays = (record->viewport[2] + record->block_side - 1) / record->block_side;
    cml_kernel_run(gl, kernel, rays, rays, 1);
    cml_kernels_finish(gl);
    cml_outputs_smooth_parts(outputs, kernels, gl, true, true);
    cml_outputs_hand_over(gl);
}
