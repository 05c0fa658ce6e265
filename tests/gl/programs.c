/* State that hangs on the host's current program. */
#include "suite.h"

#include "support/cleanup.h"
#include "support/host.h"
#include "support/scenes.h"
#include "support/view.h"

static const char WITH_SUBROUTINES[] =
    "#version 430 core\n"
    "subroutine float shade();\n"
    "subroutine(shade) float dark() { return 0.0; }\n"
    "subroutine(shade) float light() { return 1.0; }\n"
    "subroutine uniform shade first;\n"
    "subroutine uniform shade second;\n"
    "out vec4 colour;\n"
    "void main() { colour = vec4(first(), second(), 0.0, 1.0); }\n";

typedef struct host_program {
    GLuint program;
    GLuint pipeline;
} host_program;

static void delete_program(void *resource) {
    const host_program *made = resource;
    glUseProgram(0);
    glDeleteProgramPipelines(1, &made->pipeline);
    glDeleteProgram(made->program);
}

static const host_program *add_program(void) {
    host_program *made = scratch(1, sizeof *made);
    made->program =
        glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, (const GLchar *[]){WITH_SUBROUTINES});
    glGenProgramPipelines(1, &made->pipeline);
    glUseProgramStages(made->pipeline, GL_FRAGMENT_SHADER_BIT, made->program);
    cleanup_add(delete_program, made);
    return made;
}

START_TEST(the_hosts_choice_of_subroutines_survives_in_a_program_and_in_a_pipeline) {
    add_lit_lumps();
    const view *camera = view_create(16, 12, CUMULUS_QUALITY_MEDIUM);
    const host_program *hosts = add_program();
    if (_i == 0) {
        glUseProgram(hosts->program);
    } else {
        glBindProgramPipeline(hosts->pipeline);
    }
    const GLuint chosen[2] = {1, 0};
    glUniformSubroutinesuiv(GL_FRAGMENT_SHADER, 2, chosen);
    assert_ok(cumulus_render(camera->pass, &camera->frame));
    for (int location = 0; location < 2; ++location) {
        GLuint found = 2;
        glGetUniformSubroutineuiv(GL_FRAGMENT_SHADER, location, &found);
        ck_assert_uint_eq(found, chosen[location]);
    }
}
END_TEST

/* As when a host reloads a shader that has a mistake. */
START_TEST(a_failed_relink_of_the_hosts_does_not_leave_our_program_current) {
    add_lit_lumps();
    const view *camera = view_create(16, 12, CUMULUS_QUALITY_MEDIUM);
    const GLuint program = add_program()->program;
    glUseProgram(program);
    const GLuint not_compiled = glCreateShader(GL_FRAGMENT_SHADER);
    glAttachShader(program, not_compiled);
    glDeleteShader(not_compiled);
    glLinkProgram(program);
    host_forget_complaints();

    assert_ok(cumulus_render(camera->pass, &camera->frame));
    GLint current = -1;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    /* Some drivers take the old code back. */
    ck_assert(current == 0 || (GLuint)current == program);
}
END_TEST

void add_program_tests(Suite *suite) {
    TCase *group = runner_add_group(suite, "programs");
    tcase_add_loop_test(
        group, the_hosts_choice_of_subroutines_survives_in_a_program_and_in_a_pipeline, 0, 2);
    tcase_add_test(group, a_failed_relink_of_the_hosts_does_not_leave_our_program_current);
}
