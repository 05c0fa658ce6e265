#include "output/shadow.h"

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

cumulus_result cml_shadow_prepare(cml_outputs *outputs, cml_gl *gl, const cumulus_pass_desc *desc) {
    const int side = (int)desc->shadow_resolution;
    const cml_texture_desc descs[] = {
        {"ray parts", FORMAT_RGBA16F, {side, side, 2}, CML_LAYERS, CML_ACCOUNT_PASS},
        {"shadow depth", FORMAT_RGBA16F, {side, side, 2}, CML_LAYERS, CML_ACCOUNT_PASS},
        {"shadow", FORMAT_RGBA16F, {side, side, 0}, CML_ONE_LEVEL, CML_ACCOUNT_PASS},
    };
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_shadow));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_smooth_parts));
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
static struct ray_grid_record take_turn(cml_outputs *outputs) {
    const uint32_t turn = outputs->turn++;
    return (struct ray_grid_record){
        .ray_pixel = {(int)((turn + (uint32_t)outputs->scroll[0]) % 2),
                      (int)((turn + turn / 2 + (uint32_t)outputs->scroll[1]) % 2)},
        .block_side = 2,
    };
}

cml_shadow_rays cml_shadow_aim(cml_outputs *outputs, const cumulus_pass_desc *desc,
                               const cml_space *space, cml_vector eye, cml_vector to_light,
                               bool may_last) {
    const double half_m = (double)desc->shadow_range * SHADOW_BORDER;
    const double texel_m = 2.0 * half_m / desc->shadow_resolution;
    const cml_matrix axes = map_axes(to_light);
    // Near the zenith, the map turns much faster than the light.
    const double lasting_turn = LASTING_TURN * hypot(to_light.at[0], to_light.at[2]);
    may_last = may_last && cml_vector_distance(to_light, outputs->to_light) <= lasting_turn;
    outputs->to_light = to_light;
    cml_shadow_rays rays = {.grid.block_side = 1};
    if (follow_eye(outputs, axes, texel_m, (int)desc->shadow_resolution, eye, may_last)) {
        rays.grid = take_turn(outputs);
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
                         rays.camera.ray_origin[i]);
        rays.camera.ray_direction[i][2] = (float)row[2];
    }
    rays.camera.viewport[2] = rays.camera.viewport[3] = (int)desc->shadow_resolution;
    rays.camera.pixel_m = (float)texel_m;
    return rays;
}

void cml_shadow_draw(const cml_outputs *outputs, cml_gl *gl, const cml_shared_sets *shared,
                     const cml_frame_block *frame, const cml_overcast *overcast) {
    const float sine = fmaxf(frame->lighting.to_sun[1], (float)GRAZING_SINE);
    const float over_centre_m = 0.5F * (overcast->base_m + overcast->top_m) -
                                frame->planet.eye_altitude_m - frame->camera.ray_origin[1][2];
    const int block_side = frame->ray_grid.block_side;
    const int rays = (frame->camera.viewport[2] + block_side - 1) / block_side;
    CML_DISPATCH(gl, output_shadow, .size = {rays, rays, 1}, .frame = shared->frame,
                 .field = shared->field,
                 .part_image = {&outputs->textures[CML_OUTPUT_PARTS], CML_WRITE},
                 .parameters = {.scroll = {CML_XY(outputs->scroll)},
                                .deck_cover = overcast->cover,
                                .deck_middle_m = -over_centre_m / sine,
                                .deck_length_m = (overcast->top_m - overcast->base_m) / sine});
    cml_outputs_smooth_parts(outputs, gl, true, &outputs->textures[CML_OUTPUT_SHADOW]);
}
