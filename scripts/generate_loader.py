#!/usr/bin/env python3
"""Runs glad for libcumulus's private loader: generate_loader.py GLAD SOURCE HEADER"""

import subprocess
import sys
import tempfile
from pathlib import Path

# Extensions whose state a host may leave in our way. None of them is required.
EXTENSIONS = (
    "GL_ARB_query_buffer_object",
    "GL_EXT_depth_bounds_test",
    "GL_EXT_raster_multisample",
    "GL_EXT_window_rectangles",
    "GL_INTEL_conservative_rasterization",
    "GL_NV_conservative_raster",
    "GL_NV_fragment_coverage_to_color",
    "GL_NV_framebuffer_mixed_samples",
    "GL_NV_scissor_exclusive",
    "GL_NV_shading_rate_image",
    "GL_NV_viewport_swizzle",
    "GL_OVR_multiview",
)


def main() -> None:
    glad, source, header = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [glad, "--quiet", "--reproducible", "--out-path", folder, "--api", "gl:core=4.3",
             "--extensions", ",".join(EXTENSIONS), "c", "--mx", "--header-only"],
            check=True,
        )
        text = Path(folder, "include", "glad", "gl.h").read_text(encoding="utf-8")
    header.write_text(text.replace("gladLoadGL", "cml_gladLoadGL"), encoding="utf-8")
    source.write_text(
        f'#define GLAD_GL_IMPLEMENTATION\n#include "{header.name}"\n', encoding="utf-8"
    )


if __name__ == "__main__":
    main()
