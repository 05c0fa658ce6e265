// The public calls of query.h.
#include "core/check.h"
#include "core/growable.h"
#include "core/scalar.h"
#include "gl/state.h"
#include "render/context.h"
#include "render/question.h"
#include "render/stages.h"
#include "weather/shell.h"

#include <string.h>

enum { ANSWER_SIZE = ANSWER_KINDS * sizeof(float), LEAST_CAPACITY = 16 };
static const double FARTHEST = 1e12;

struct cumulus_query {
    cumulus_context *context;
    cumulus_query *next;
    cml_buffer question_buffer;
    cml_buffer answer_buffer;
    cml_readback readback;
    uint64_t asked;

    // One allocation holds `capacity` questions, and then their answers.
    size_t capacity;
    struct query_record *questions;
    float *values;
    cumulus_answers answers;
};

static const cumulus_answers NO_ANSWERS = {0};
static const cml_growable ANSWERS = CML_GROWABLE(cumulus_answers, NO_ANSWERS, transmittances);

void cumulus_answers_init(cumulus_answers *answers, size_t size) {
    cml_growable_init(&ANSWERS, answers, size);
}

cumulus_result cumulus_query_create(cumulus_context *context, cumulus_query **query) {
    if (!context) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    CML_TRY(cml_check_output(&context->hooks, "query", query));
    cumulus_query *created = cml_allocate(&context->hooks, sizeof *created, "a query");
    if (!created) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    created->context = context;
    created->next = context->queries;
    context->queries = *query = created;
    return CUMULUS_OK;
}

static size_t block_size(size_t capacity) {
    return capacity * (sizeof(struct query_record) + ANSWER_SIZE);
}

void cumulus_query_destroy(cumulus_query *query) {
    if (!query) {
        return;
    }
    cumulus_context *context = query->context;
    const bool has_gl = cml_gl_is_current(&context->gl);
    cml_buffer_release(&context->gl, &query->question_buffer, has_gl);
    cml_buffer_release(&context->gl, &query->answer_buffer, has_gl);
    cml_readback_stop(&context->gl, &query->readback, has_gl);
    cumulus_query **link = &context->queries;
    while (*link != query) {
        link = &(*link)->next;
    }
    *link = query->next;
    cml_release(&context->hooks, query->questions, block_size(query->capacity));
    cml_release(&context->hooks, query, sizeof *query);
}

static cumulus_result check_batch(cml_hooks *hooks, const double *points, const double *ends,
                                  size_t count) {
    CML_TRY(cml_check_count(hooks, "the count of points", count, 1, CUMULUS_MAX_QUERY_POINTS));
    if (!points) {
        return CML_FAIL(hooks, CUMULUS_ERROR_INVALID_ARGUMENT, "the array of points is NULL");
    }
    CML_TRY(cml_check_doubles(hooks, "points", points, 3 * (int)count, -FARTHEST, FARTHEST));
    return ends ? cml_check_doubles(hooks, "ends", ends, 3 * (int)count, -FARTHEST, FARTHEST)
                : CUMULUS_OK;
}

static cumulus_result grow(cumulus_query *query, size_t count) {
    cml_hooks *hooks = &query->context->hooks;
    const size_t capacity = cml_capacity_for(count, LEAST_CAPACITY);
    struct query_record *block = cml_allocate(hooks, block_size(capacity), "a query's batch");
    if (!block) {
        return CUMULUS_ERROR_OUT_OF_MEMORY;
    }
    float *values = (float *)&block[capacity];
    if (query->values) {
        memcpy(values, query->values, query->capacity * ANSWER_SIZE);
    }
    cml_release(hooks, query->questions, block_size(query->capacity));
    query->capacity = capacity;
    query->questions = block;
    query->values = values;
    return CUMULUS_OK;
}

static void collect(cumulus_query *query) {
    cumulus_answers *answers = &query->answers;
    const size_t size =
        cml_readback_take(&query->context->gl, &query->readback, query->values, &answers->batch);
    answers->count = size > 0 ? (uint32_t)(size / ANSWER_SIZE) : answers->count;
}

static cumulus_result prepare(cumulus_query *query, size_t count) {
    cml_gl *gl = &query->context->gl;
    CML_TRY(cml_kernel_prepare(gl, &cml_kernel_output_query));
    if (query->context->weather) {
        CML_TRY(cml_kernels_prepare(gl, cml_kernels_weather_query));
    }
    if (cml_precipitation_is_possible(query->context->weather)) {
        CML_TRY(cml_kernels_prepare(gl, cml_kernels_weather_precipitation_query));
    }
    if (count > query->capacity) {
        CML_TRY(grow(query, count));
    }
    // Not query->capacity, which may have grown for a batch that the GPU then had no room for.
    const size_t capacity = cml_capacity_for(count, LEAST_CAPACITY);
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, capacity * sizeof *query->questions,
                               "questions", &query->question_buffer));
    CML_TRY(cml_buffer_provide(gl, CML_STORAGE_BUFFER, capacity * ANSWER_SIZE, "answers",
                               &query->answer_buffer));
    collect(query);
    return cml_readback_prepare(gl, &query->readback, capacity * ANSWER_SIZE);
}

static cumulus_result ask(cumulus_query *query, const double *points, const double *ends,
                          size_t count) {
    cumulus_context *context = query->context;
    cml_gl *gl = &context->gl;
    CML_TRY(prepare(query, count));
    // Volumes may have come and gone since the frame.
    cml_stage_list_volumes(context);
    for (size_t i = 0; i < count; i++) {
        query->questions[i] = cml_question_of(context, &points[3 * i], &ends[3 * i]);
    }
    cml_stage_upload(context);
    cml_buffer_fill(gl, &query->question_buffer, query->questions,
                    count * sizeof *query->questions);
    CML_DISPATCH(gl, output_query, .groups = {(int)count, 1, 1},
                 .frame = cml_frame_resources_of(&context->renderer, NULL),
                 .field = cml_field_resources_of(&context->field),
                 .question_table = {&query->question_buffer, CML_READ},
                 .answer_table = {&query->answer_buffer, CML_WRITE});
    if (context->weather) {
        cml_shells_answer(context->weather, gl, &context->field, &context->renderer.latest_site,
                          &query->question_buffer, &query->answer_buffer, (int)count);
        cml_precipitation_answer(context->weather, gl, &context->renderer.latest_site,
                                 &query->question_buffer, &query->answer_buffer, (int)count);
    }
    cml_readback_send(gl, &query->readback, &query->answer_buffer, count * ANSWER_SIZE,
                      ++query->asked);
    return CUMULUS_OK;
}

cumulus_result cumulus_query_ask(cumulus_query *query, const double *points, const double *ends,
                                 size_t count) {
    if (!query) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_gl *gl = &query->context->gl;
    CML_TRY(check_batch(gl->hooks, points, ends, count));
    CML_TRY(cml_gl_enter(gl));
    const cumulus_result result = ask(query, points, ends ? ends : points, count);
    cml_gl_leave(gl);
    return result;
}

cumulus_result cumulus_query_read(cumulus_query *query, cumulus_answers *answers) {
    if (!query) {
        return CUMULUS_ERROR_NULL_HANDLE;
    }
    cml_gl *gl = &query->context->gl;
    CML_TRY(cml_gl_enter(gl));
    collect(query);
    cml_gl_leave(gl);
    cumulus_answers found = query->answers;
    if (found.count > 0) {
        const size_t count = found.count;
        found.extinctions = &query->values[ANSWER_EXTINCTION * count];
        found.transmittances = &query->values[ANSWER_TRANSMITTANCE * count];
        found.rain_rates = &query->values[ANSWER_RAIN * count];
        found.snow_rates = &query->values[ANSWER_SNOW * count];
    }
    return cml_growable_write(gl->hooks, &ANSWERS, &found, answers);
}
