#include <nanovdb/NanoVDB.h>

// Releases 10, 11 and 12 have formats 32.4, 32.6 and 32.7. Each moved the builder.
#if NANOVDB_MINOR_VERSION_NUMBER >= 7
#include <nanovdb/io/IO.h>
#include <nanovdb/tools/CreatePrimitives.h>
namespace tools = nanovdb::tools;
#else
#include <nanovdb/util/IO.h>
#include <nanovdb/util/Primitives.h>
namespace tools = nanovdb;
#endif
#if NANOVDB_MINOR_VERSION_NUMBER < 6
namespace nanovdb::io {
using FileHeader = Header;
using FileMetaData = MetaData;
} // namespace nanovdb::io
#endif

#include <cumulus/io.h>

#include <check.h>

#include <algorithm>
#include <cstring>
#include <sstream>
#include <string>

extern "C" {
#include "nanovdb_writer.h"
#include "support/cleanup.h"
}

namespace {

using Handle = nanovdb::GridHandle<>;

constexpr size_t padding_size = 65536;

template <typename Value, typename Builder>
void fill(Builder &builder, const nanovdb_recipe &recipe) {
    for (int i = 0; i < recipe.cube_count; i++) {
        const nanovdb_cube &cube = recipe.cubes[i];
        const nanovdb::Coord corner(cube.corner[0], cube.corner[1], cube.corner[2]);
        const auto value = static_cast<Value>(cube.value);
        const nanovdb::CoordBBox box(corner, corner.offsetBy(cube.side - 1));
        // The builder's own fill replaces whole leaves, which a small cube may share with another.
        if (cube.side < 8) {
            for (auto voxel = box.begin(); voxel; ++voxel) {
                builder.getAccessor().setValue(*voxel, value);
            }
        } else {
            builder([&](const nanovdb::Coord &) { return value; }, box);
        }
    }
}

template <typename Value, typename Build> Handle build(const nanovdb_recipe &recipe) {
    const Value background = recipe.quirk == QUIRK_BACKGROUND ? 1 : 0;
    const char *name = recipe.name ? recipe.name : "density";
    const auto stats =
        recipe.quirk == QUIRK_NO_STATED_BOX ? tools::StatsMode::Disable : tools::StatsMode::Default;
#if NANOVDB_MINOR_VERSION_NUMBER < 6
    nanovdb::GridBuilder<Value, Build> builder(background);
    fill<Value>(builder, recipe);
    builder.setStats(stats);
    return builder.getHandle(1.0, nanovdb::Vec3d(0.0), name);
#else
    tools::build::Grid<Value> builder(background, name);
    fill<Value>(builder, recipe);
    tools::CreateNanoGrid<decltype(builder)> converter(builder);
    converter.setStats(stats);
    return converter.template getHandle<Build>();
#endif
}

Handle build(const nanovdb_recipe &recipe) {
    if (recipe.quirk == QUIRK_FOG_SPHERE) {
        return tools::createFogVolumeSphere<float>(FOG_SPHERE_RADIUS, {0, 0, 0}, 1.0,
                                                   FOG_SPHERE_EDGE);
    }
    switch (recipe.type) {
    case NANOVDB_FP4:
        return build<float, nanovdb::Fp4>(recipe);
    case NANOVDB_FP8:
        return build<float, nanovdb::Fp8>(recipe);
    case NANOVDB_FP16:
        return build<float, nanovdb::Fp16>(recipe);
    case NANOVDB_FPN:
        return build<float, nanovdb::FpN>(recipe);
    case NANOVDB_INT32:
        return build<int32_t, int32_t>(recipe);
    default:
        return build<float, float>(recipe);
    }
}

// NanoVDB takes OpenVDB's matrices, whose rows are our columns. No reader needs the inverse.
void set_transform(nanovdb::FloatGrid &grid, const double *elements) {
    double rows[4][4];
    std::memcpy(rows, elements, sizeof rows);
    grid.data()->mMap.set(rows, rows, 1.0);
}

void share_children(nanovdb::NanoUpper<float>::DataType &upper) {
    const int64_t child = upper.mTable[*upper.mChildMask.beginOn()].child;
    upper.mChildMask.setOn();
    for (auto &slot : upper.mTable) {
        slot.child = child;
    }
}

void alter_grid(nanovdb::FloatGrid &grid, nanovdb_quirk quirk) {
    auto &root = *grid.tree().root().data();
    switch (quirk) {
    case QUIRK_LEVEL_SET:
        grid.data()->mGridClass = nanovdb::GridClass::LevelSet;
        break;
    case QUIRK_ACTIVE_ROOT_TILE:
        root.tile(0)->setValue(root.tile(0)->origin(), true, 1.0F);
        break;
    case QUIRK_REPEATED_ROOT_KEY:
        root.tile(1)->key = root.tile(0)->key;
        break;
    case QUIRK_CHILD_PAST_THE_END:
        root.tile(0)->child = INT64_MAX - 31;
        break;
    case QUIRK_CHILD_BEFORE_THE_START:
        root.tile(0)->child = -4096;
        break;
    case QUIRK_CHILD_MISALIGNED:
        root.tile(0)->child += 1;
        break;
    case QUIRK_SHARED_CHILDREN:
        share_children(*root.getChild(root.tile(0))->data());
        break;
    case QUIRK_ALTERED_TRANSFORM: // the last format whose checksum the reader checks
        grid.data()->mVersion = {NANOVDB_MAJOR_VERSION_NUMBER, 4, 2};
        break;
    case QUIRK_FLAT_TRANSFORM:
        grid.data()->mMap.mMatD[4] = 0.0;
        break;
    case QUIRK_TINY_VOXELS:
        grid.data()->mMap.set(1e-7, nanovdb::Vec3d(0.0), 1.0);
        break;
    default:
        break;
    }
}

void update_checksum(nanovdb::FloatGrid &grid) {
#if NANOVDB_MINOR_VERSION_NUMBER >= 7
    tools::updateChecksum(&grid, nanovdb::CheckMode::Partial);
#else
    tools::updateChecksum(grid, nanovdb::ChecksumMode::Partial);
#endif
}

void alter_after_checksum(nanovdb::FloatGrid &grid, nanovdb_quirk quirk) {
    if (quirk == QUIRK_ALTERED_TRANSFORM) {
        grid.data()->mMap.mVecD[0] += 1.0;
    } else if (quirk == QUIRK_HUGE_ROOT) {
        grid.tree().root().data()->mTableSize = UINT32_MAX;
    } else if (quirk == QUIRK_LATER_MINOR_VERSION) {
        grid.data()->mVersion = {NANOVDB_MAJOR_VERSION_NUMBER, NANOVDB_MINOR_VERSION_NUMBER + 3, 0};
    }
}

void alter_listing(void *file, nanovdb_quirk quirk) {
    auto &header = *static_cast<nanovdb::io::FileHeader *>(file);
    auto &meta = *reinterpret_cast<nanovdb::io::FileMetaData *>(&header + 1);
    switch (quirk) {
    case QUIRK_LATER_MINOR_VERSION:
        std::memcpy(&header.magic, "NanoVDB2", sizeof header.magic);
        break;
    case QUIRK_LATER_MAJOR_VERSION:
        header.version = {NANOVDB_MAJOR_VERSION_NUMBER + 1, 0, 0};
        break;
    case QUIRK_NOT_COMPRESSED_AS_SAID:
        header.codec = meta.codec = nanovdb::io::Codec::BLOSC;
        *reinterpret_cast<uint64_t *>(reinterpret_cast<char *>(&meta + 1) + meta.nameSize) = 16;
        break;
    case QUIRK_HUGE_FILE_SIZE:
        meta.fileSize = meta.gridSize = UINT64_MAX - 100;
        break;
    case QUIRK_HUGE_GRID_SIZE:
        meta.gridSize = UINT64_C(1) << 40U;
        break;
    case QUIRK_PADDED_FOR_A_LARGE_GRID:
        meta.fileSize += padding_size;
        meta.gridSize = 1000 * padding_size;
        break;
    case QUIRK_HUGE_NAME:
        meta.nameSize = UINT32_MAX;
        break;
    default:
        break;
    }
}

bytes keep(const std::string &text) {
    auto *data = static_cast<unsigned char *>(scratch(text.size(), 1));
    std::copy(text.begin(), text.end(), data);
    return {data, text.size()};
}

} // namespace

nanovdb_file nanovdb_write(nanovdb_recipe recipe) {
    Handle handle = build(recipe);
    if (nanovdb::FloatGrid *grid = handle.grid<float>()) {
        if (recipe.world_from_index) {
            set_transform(*grid, recipe.world_from_index);
        }
        alter_grid(*grid, recipe.quirk);
        update_checksum(*grid);
        alter_after_checksum(*grid, recipe.quirk);
    }
    const nanovdb::io::Codec codecs[] = {nanovdb::io::Codec::NONE, nanovdb::io::Codec::ZIP,
                                         nanovdb::io::Codec::BLOSC};
    // NanoVDB 10 seeks ahead before it writes.
    std::ostringstream stream(
        std::string(NANOVDB_MINOR_VERSION_NUMBER < 6 ? 2 * handle.buffer().size() : 0, 0));
    nanovdb::io::writeGrid(stream, handle, codecs[recipe.codec]);
    const std::string padding(recipe.quirk == QUIRK_PADDED_FOR_A_LARGE_GRID ? padding_size : 0, 0);
    const bytes file = keep(stream.str().substr(0, stream.tellp()) + padding);
    alter_listing(file.data, recipe.quirk);

    const bytes raw = keep({reinterpret_cast<const char *>(handle.data()), handle.buffer().size()});
    std::memcpy(raw.data, recipe.quirk == QUIRK_LATER_MINOR_VERSION ? "NanoVDB1" : "NanoVDB0",
                sizeof(uint64_t));
    const auto *meta =
        reinterpret_cast<nanovdb::io::FileMetaData *>(file.data + sizeof(nanovdb::io::FileHeader));
    return {file, raw, meta->nodeCount[0]};
}
