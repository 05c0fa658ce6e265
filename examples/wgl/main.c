/* A host for Windows, with nothing but Win32 and WGL. It draws straight into its window.
 * Usage: cumulus-wgl [PICTURE.ppm]    With a file's name, it saves its third frame and ends. */
#include "clouds.h"
#include "loader.h"

#ifdef _WIN32
#include <windows.h>

#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>

/* Of WGL_ARB_create_context and WGL_ARB_create_context_profile. */
enum { MAJOR_VERSION = 0x2091, MINOR_VERSION = 0x2092, PROFILE_MASK = 0x9126, CORE_PROFILE = 1 };
typedef HGLRC(WINAPI *create_context_function)(HDC device, HGLRC shared, const int *attributes);

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "cumulus-wgl: cannot %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static LRESULT CALLBACK handle_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_CLOSE) {
        PostQuitMessage(0);
        return 0;
    }
    return DefWindowProcA(window, message, first, second);
}

static HWND open_window(void) {
    const WNDCLASSA kind = {.style = CS_OWNDC,
                            .lpfnWndProc = handle_message,
                            .hInstance = GetModuleHandleA(NULL),
                            .hCursor = LoadCursor(NULL, IDC_ARROW),
                            .lpszClassName = "cumulus"};
    const DWORD style = WS_CAPTION | WS_SYSMENU | WS_VISIBLE;
    RECT outline = {0, 0, PICTURE_WIDTH, PICTURE_HEIGHT};
    require(RegisterClassA(&kind) && AdjustWindowRect(&outline, style, FALSE), "describe a window");
    HWND window = CreateWindowA(kind.lpszClassName, "libcumulus", style, CW_USEDEFAULT,
                                CW_USEDEFAULT, outline.right - outline.left,
                                outline.bottom - outline.top, NULL, NULL, kind.hInstance, NULL);
    require(window != NULL, "open a window");
    return window;
}

/* The function that makes a modern context can be looked up only while an old one is current. */
static HGLRC make_context_current(HDC device) {
    const PIXELFORMATDESCRIPTOR format = {
        .nSize = sizeof format,
        .nVersion = 1,
        .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
        .iPixelType = PFD_TYPE_RGBA,
        .cColorBits = 24,
    };
    require(SetPixelFormat(device, ChoosePixelFormat(device, &format), &format),
            "find a pixel format with OpenGL");
    HGLRC old = wglCreateContext(device);
    require(old && wglMakeCurrent(device, old), "start OpenGL");
    const create_context_function create_context =
        (create_context_function)load_with_wgl(NULL, "wglCreateContextAttribsARB");
    const int attributes[] = {MAJOR_VERSION, 4, MINOR_VERSION, 3, PROFILE_MASK, CORE_PROFILE, 0};
    HGLRC modern = create_context ? create_context(device, NULL, attributes) : NULL;
    require(modern && wglMakeCurrent(device, modern), "make an OpenGL 4.3 context");
    wglDeleteContext(old);
    return modern;
}

static bool is_still_open(void) {
    MSG message;
    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE)) {
        if (message.message == WM_QUIT) {
            return false;
        }
        DispatchMessageA(&message);
    }
    return true;
}

static void save_picture(const char *path) {
    static unsigned char rows[PICTURE_HEIGHT][3 * PICTURE_WIDTH];
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *file = fopen(path, "wb");
    require(file != NULL, "create the picture's file");
    fprintf(file, "P6 %d %d 255\n", PICTURE_WIDTH, PICTURE_HEIGHT);
    for (int row = PICTURE_HEIGHT - 1; row >= 0; --row) {
        require(fwrite(rows[row], sizeof rows[row], 1, file) == 1, "write the picture");
    }
    require(fclose(file) == 0, "write the picture");
}

int main(int argc, char **argv) {
    require(argc <= 2, "read the arguments: give at most the name of a picture to save");
    HWND window = open_window();
    HDC device = GetDC(window);
    HGLRC context = make_context_current(device);
    clouds scene;
    require(clouds_create(&scene, load_with_wgl), "create the clouds");

    glClearColor(SKY_COLOUR[0], SKY_COLOUR[1], SKY_COLOUR[2], 1.0f);
    for (long frame = 1; is_still_open(); ++frame) {
        glClear(GL_COLOR_BUFFER_BIT);
        require(clouds_draw(&scene, 0, (double)frame * FRAME_SECONDS), "draw the clouds");
        if (argc == 2 && frame == SAVED_FRAME) {
            save_picture(argv[1]);
            break;
        }
        SwapBuffers(device);
    }

    cumulus_context_destroy(scene.context);
    wglMakeCurrent(NULL, NULL);
    wglDeleteContext(context);
    DestroyWindow(window);
    return EXIT_SUCCESS;
}
#endif
