#include "render/question.h"

#include "core/scalar.h"

#include <math.h>

// The cascades serve only queries that start within this share of the planet's radius from the eye.
// From further off, their curve is too unlike the query's own.
static const double CASCADES_SHARE = 0.05;

static cml_vector direction_of(cml_vector way) {
    return cml_vector_length(way) > 1e-30 ? cml_vector_unit(way) : (cml_vector){{0, 1, 0}};
}

// The outer radius of the last cascade whose edits a segment of the world passes through.
static double edited_within_m(const cumulus_context *context, const cml_vector ends[2]) {
    const cml_volume_table *table = &context->renderer.table;
    double within_m = 0.0;
    for (int i = table->placed_count; i < table->count && context->edits.edited_count > 0; i++) {
        const cumulus_volume *cascade = table->volumes[i];
        if (table->records[i].outer_m > within_m &&
            cml_edits_touch(&context->edits, cascade, cml_site_flattened(&table->site, ends[0]),
                            cml_site_flattened(&table->site, ends[1]))) {
            within_m = table->records[i].outer_m;
        }
    }
    return within_m;
}

// Describes the segment in the level frame under its own start, where the weather is evaluated.
static void add_weather(struct query_record *question, const cumulus_context *context,
                        const cml_vector ends[2]) {
    const cml_site *eye = &context->renderer.latest_site;
    const cml_site own = cml_site_of(&context->space, ends[0], eye->radius_m);
    cml_matrix_store_rows(
        cml_matrix_product(cml_affine_inverse(eye->planet_from_level), own.planet_from_level), 3,
        question->level_from_own);
    const cml_vector way = cml_vector_difference(ends[1], ends[0]);
    cml_vector_store(direction_of(cml_affine_direction(own.eye_from_world, way)),
                     question->own_direction);
    question->altitude_m = (float)own.altitude_m;

    cml_vector own_eye = cml_affine_point(own.eye_from_world, eye->point);
    const double apart_m = hypot(own_eye.at[0], own_eye.at[2]);
    if (!eye->is_centred) {
        const double drop_m = 0.5 * apart_m * apart_m / eye->radius_m;
        own_eye.at[1] -= drop_m;
        const cml_vector lift = {
            {own_eye.at[0] / eye->radius_m, own_eye.at[2] / eye->radius_m, drop_m}};
        cml_vector_store(lift, question->lift);
    }
    cml_vector_store(own_eye, question->own_eye);
    question->uses_cascades = cml_vector_length(own_eye) < CASCADES_SHARE * eye->radius_m;
    question->edited_within_m = (float)edited_within_m(context, ends);
}

struct query_record cml_question_of(const cumulus_context *context, const double point[3],
                                    const double end[3]) {
    const cml_matrix *world_from_host = &context->space.world_from_host;
    const cml_vector ends[2] = {
        cml_affine_point(*world_from_host, (cml_vector){{point[0], point[1], point[2]}}),
        cml_affine_point(*world_from_host, (cml_vector){{end[0], end[1], end[2]}})};
    const cml_matrix *eye_from_world = &context->renderer.latest_site.eye_from_world;
    const cml_vector start = cml_affine_point(*eye_from_world, ends[0]);
    const cml_vector way = cml_vector_difference(cml_affine_point(*eye_from_world, ends[1]), start);
    const double length_m = cml_vector_length(way);
    const cml_vector direction = direction_of(way);
    const double nearest_m = cml_clamp(-cml_vector_dot(start, direction), 0.0, length_m);
    struct query_record question = {.from_m = (float)-nearest_m,
                                    .to_m = (float)(length_m - nearest_m)};
    cml_vector_store(start, question.point);
    cml_vector_store(cml_vector_moved(start, direction, nearest_m), question.origin);
    cml_vector_store(direction, question.direction);
    if (context->weather) {
        add_weather(&question, context, ends);
    }
    return question;
}
