#include "world.h"

#include "cleanup.h"
#include "host.h"

#include <stdio.h>
#include <string.h>

static cumulus_context *shared;
static cumulus_context *active;
static char latest_message[1024];

static void record_message(void *user, uint32_t level, const char *message) {
    (void)user;
    if (level == CUMULUS_LOG_ERROR) {
        snprintf(latest_message, sizeof latest_message, "%s", message);
    }
}

const char *world_latest_message(void) {
    return latest_message;
}

cumulus_context_desc world_desc(void) {
    host_shared();
    latest_message[0] = '\0';
    cumulus_context_desc desc;
    cumulus_context_desc_init(&desc, sizeof desc);
    desc.get_proc_address = headless_get_proc_address;
    desc.log = record_message;
    return desc;
}

static void leave_shared(void *context) {
    cumulus_ambient ambient;
    cumulus_ambient_init(&ambient, sizeof ambient);
    cumulus_context_set_ambient(context, &ambient);
    cumulus_gains gains;
    cumulus_gains_init(&gains, sizeof gains);
    cumulus_context_set_gains(context, &gains);
    cumulus_context_set_origin(context, (const double[]){0, 0, 0});
    active = NULL;
}

cumulus_context *world(void) {
    if (active == NULL) {
        if (shared == NULL) {
            const cumulus_context_desc desc = world_desc();
            assert_ok(cumulus_context_create(&desc, &shared));
        }
        active = shared;
        cleanup_add(leave_shared, shared);
    }
    return active;
}

void world_close_shared(void) {
    cumulus_context_destroy(shared);
    shared = NULL;
}

static void destroy_context(void *context) {
    cumulus_context_destroy(context);
    active = NULL;
}

cumulus_context *world_open(const cumulus_context_desc *desc) {
    cumulus_context *context = NULL;
    assert_ok(cumulus_context_create(desc, &context));
    cleanup_add(destroy_context, context);
    active = context;
    return context;
}

static void GLAPIENTRY skip_dispatch(GLuint x, GLuint y, GLuint z) {
    (void)x, (void)y, (void)z;
}

static cumulus_gl_function load_without_kernels(void *user, const char *name) {
    return strcmp(name, "glDispatchCompute") == 0 ? (cumulus_gl_function)skip_dispatch
                                                  : headless_get_proc_address(user, name);
}

void world_open_idle(void) {
    cumulus_context_desc desc = world_desc();
    desc.get_proc_address = load_without_kernels;
    world_open(&desc);
}

static void destroy_volume(void *volume) {
    cumulus_volume_destroy(volume);
}

cumulus_volume *world_add_volume(const cumulus_volume_desc *desc) {
    cumulus_volume *volume = NULL;
    assert_ok(cumulus_volume_create(world(), desc, &volume));
    cleanup_add(destroy_volume, volume);
    return volume;
}

static void destroy_light(void *light) {
    cumulus_light_destroy(light);
}

cumulus_light *world_add_light(const cumulus_light_desc *desc) {
    cumulus_light *light = NULL;
    assert_ok(cumulus_light_create(world(), desc, &light));
    cleanup_add(destroy_light, light);
    return light;
}

static void destroy_pass(void *pass) {
    cumulus_pass_destroy(pass);
}

cumulus_pass *world_add_pass(const cumulus_pass_desc *desc) {
    cumulus_pass *pass = NULL;
    assert_ok(cumulus_pass_create(world(), desc, &pass));
    cleanup_add(destroy_pass, pass);
    return pass;
}

cumulus_gains world_gains(void) {
    cumulus_gains gains;
    cumulus_gains_init(&gains, sizeof gains);
    assert_ok(cumulus_context_get_gains(world(), &gains));
    return gains;
}

cumulus_memory world_memory(void) {
    cumulus_memory memory;
    cumulus_memory_init(&memory, sizeof memory);
    assert_ok(cumulus_context_get_memory(world(), &memory));
    return memory;
}

void world_set_gains(float direct, float in_scattering, float ambient, float shafts) {
    cumulus_gains gains = world_gains();
    gains.direct = direct;
    gains.in_scattering = in_scattering;
    gains.ambient = ambient;
    gains.shafts = shafts;
    assert_ok(cumulus_context_set_gains(world(), &gains));
}
