#include "output/shadow.h"

#include <math.h>

// Rays start from a horizontal plane, unless the sine of the light's elevation is below this.
static const double LEAST_LEVEL_SINE = 0.05;
static const double METRES_PER_KILOMETRE = 1000.0;
// Earlier frames' rays are reused while, in one frame, the light turns by less than this many
// radians and the map moves by less than this many texels. Those that wrap round lie in the uniform
// border.
static const double REUSE_TURN = 1e-3;
static const double REUSE_TEXELS = 1.5;
// Depths are measured from the map's centre, so while rays are reused it must not move along the
// light. It may lag the eye by this much; 16-bit depths are finest near it.
static const double MOST_LAG_M = 1000.0;

cumulus_result cml_shadow_prepare(cml_outputs *outputs, cml_gl *gl, const cumulus_pass_desc *desc) {
    const int side = (int)desc->shadow_resolution;
    const cml_texture_desc descs[] = {
        CML_PASS_TEXTURE("deep image", FORMAT_RGBA16F, CML_LAYERS, side, side, 2),
        CML_PASS_TEXTURE("shadow depth", FORMAT_RGBA16F, CML_LAYERS, side, side, 2),
        CML_PASS_TEXTURE("shadow", FORMAT_RGBA16F, CML_ONE_LEVEL, side, side, 0),
    };
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_shadow));
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_deep_filter));
    return cml_outputs_fit(outputs, gl, descs, CML_COUNT(descs));
}

// The map's axes as columns: across, up and along the light, each a metre as the light sees it. The
// second is sheared along the light until it is horizontal, so that a layer of cloud has the same
// depth all over the map.
static cml_matrix map_axes(cml_vector to_light) {
    const double sine = to_light.at[1];
    const double cosine = hypot(to_light.at[0], to_light.at[2]);
    const cml_vector bearing =
        cosine > 0.0 ? (cml_vector){{to_light.at[0] / cosine, 0, to_light.at[2] / cosine}}
                     : (cml_vector){{0, 0, 1}};
    const cml_vector up = {{-sine * bearing.at[0], cosine, -sine * bearing.at[2]}};
    const double shear = cosine * sine / fmax(sine * sine, LEAST_LEVEL_SINE * LEAST_LEVEL_SINE);
    const cml_vector columns[3] = {{{bearing.at[2], 0, -bearing.at[0]}},
                                   cml_vector_moved(up, to_light, -shear),
                                   cml_vector_scaled(to_light, -1.0)};
    cml_matrix axes = cml_scaling(1, 1, 1);
    for (int i = 0; i < 9; i++) {
        axes.at[i % 3][i / 3] = columns[i / 3].at[i % 3];
    }
    return axes;
}

// Moves the map by whole texels from where it was. Snapping to a grid through the origin instead
// would shimmer as the light turns. Returns whether the earlier rays can still be reused.
static bool follow_eye(cml_outputs *outputs, cml_matrix axes, double texel_m, int side,
                       cml_vector eye, bool reuses) {
    const cml_vector centre = outputs->has_centre ? outputs->centre : eye;
    cml_vector way =
        cml_affine_direction(cml_affine_inverse(axes), cml_vector_difference(eye, centre));
    reuses = reuses && fmax(fabs(way.at[0]), fabs(way.at[1])) < REUSE_TEXELS * texel_m &&
             fabs(way.at[2]) < MOST_LAG_M;
    for (int axis = 0; axis < 2; axis++) {
        const double texels = round(way.at[axis] / texel_m);
        way.at[axis] = texels * texel_m;
        outputs->scroll[axis] = reuses ? (outputs->scroll[axis] + (int)texels + side) % side : 0;
    }
    way.at[2] = reuses ? 0.0 : round(way.at[2] / texel_m) * texel_m;
    outputs->centre = cml_vector_moved(centre, cml_affine_direction(axes, way), 1.0);
    outputs->has_centre = true;
    return reuses;
}

// Chooses this frame's texel of each 2x2 block. The 3x3 tent filter weights the four equally, so
// the map is the mean of four frames and shows no pattern.
static struct ray_grid_record next_interleaved_grid(cml_outputs *outputs) {
    const uint32_t phase = outputs->interleave_phase++;
    return (struct ray_grid_record){
        .ray_pixel = {(int)((phase + (uint32_t)outputs->scroll[0]) % 2),
                      (int)((phase + phase / 2 + (uint32_t)outputs->scroll[1]) % 2)},
        .block_side = 2,
    };
}

cml_shadow_rays cml_shadow_aim(cml_outputs *outputs, const cumulus_pass_desc *desc,
                               const cml_space *space, const cml_site *site, cml_vector to_light,
                               bool may_reuse) {
    const double half_m = (double)desc->shadow_range * SHADOW_BORDER;
    const double texel_m = 2.0 * half_m / desc->shadow_resolution;
    const cml_vector level_light = cml_affine_direction(site->eye_from_world, to_light);
    const cml_matrix level_axes = map_axes(level_light);
    const cml_matrix axes =
        cml_matrix_product(cml_affine_linear_part(site->world_from_eye), level_axes);
    // Near the zenith, the map turns much faster than the light. On a globe, the ground turns too.
    const double reuse_turn = REUSE_TURN * hypot(level_light.at[0], level_light.at[2]);
    const cml_vector up = cml_matrix_column(site->world_from_level, 1);
    const double turn =
        cml_vector_distance(to_light, outputs->to_light) + cml_vector_distance(up, outputs->up);
    outputs->to_light = to_light;
    outputs->up = up;
    cml_shadow_rays rays = {.grid.block_side = 1};
    if (follow_eye(outputs, axes, texel_m, (int)desc->shadow_resolution, site->point,
                   may_reuse && turn <= reuse_turn)) {
        rays.grid = next_interleaved_grid(outputs);
    }

    const cml_matrix world_from_shadow = cml_matrix_product(
        cml_matrix_product(cml_translation(outputs->centre), axes),
        cml_matrix_product(cml_scaling(2.0 * half_m, 2.0 * half_m, METRES_PER_KILOMETRE),
                           cml_translation((cml_vector){{-0.5, -0.5, 0}})));
    outputs->shadow_from_host =
        cml_matrix_product(cml_affine_inverse(world_from_shadow), space->world_from_host);

    const cml_vector offset = cml_affine_point(site->eye_from_world, outputs->centre);
    for (int i = 0; i < 3; i++) {
        const double *row = level_axes.at[i];
        cml_vector_store((cml_vector){{row[0] * half_m, row[1] * half_m, offset.at[i]}},
                         rays.camera.ray_origin[i]);
        rays.camera.ray_direction[i][2] = (float)row[2];
    }
    rays.camera.viewport[2] = rays.camera.viewport[3] = (int)desc->shadow_resolution;
    rays.camera.pixel_m = (float)texel_m;
    return rays;
}

void cml_shadow_draw(const cml_outputs *outputs, cml_gl *gl, const cml_shared_sets *shared,
                     const cml_frame_block *frame) {
    const int block_side = frame->ray_grid.block_side;
    const int rays = (frame->camera.viewport[2] + block_side - 1) / block_side;
    CML_DISPATCH(gl, output_shadow, .size = {rays, rays, 1}, .frame = shared->frame,
                 .field = shared->field,
                 .deep_image = {&outputs->textures[CML_OUTPUT_DEEP], CML_WRITE},
                 .parameters = {.scroll = {CML_XY(outputs->scroll)}});
}
