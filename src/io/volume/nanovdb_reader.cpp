// NanoVDB's own reader and accessors trust every size and offset in a file. So we take only its
// struct layouts and value decoding, and check each node before we enter it.

// In a static link, its inline functions would otherwise merge with those of a host's own version.
#define nanovdb cml_io_nanovdb
#include <nanovdb/NanoVDB.h>

#include "io/volume/file_cursor.hpp"

extern "C" {
#include "io/volume/codec.h"
}

#include <algorithm>
#include <cstring>
#include <memory>
#include <set>

// NanoVDB 11 (format 32.6) renamed the structs of a file, and moved them into its main header.
#if NANOVDB_MINOR_VERSION_NUMBER < 6
#include <nanovdb/util/IO.h>
namespace nanovdb::io {
using FileHeader = Header;
using FileMetaData = MetaData;
} // namespace nanovdb::io
#endif

namespace cml_io {
namespace {

// The digit that follows is 2 for a file, 1 for a grid, and in older releases 0 for either.
bool has_magic(const void *bytes) {
    return std::memcmp(bytes, "NanoVDB", std::strlen("NanoVDB")) == 0;
}

// ---- The file: segments, each a header, a list of grids, and those grids' bytes. A raw buffer is
// just the grids' bytes.

struct Listing {
    nanovdb::io::FileMetaData meta;
    nanovdb::io::Codec codec;
    std::string name;
    uint64_t offset; // of the grid in the file
};

void check_version(cml_io_location where, nanovdb::Version version) {
    if (version.getMajor() != NANOVDB_MAJOR_VERSION_NUMBER) {
        throw Failure{CML_IO_FAIL(where, CUMULUS_ERROR_UNSUPPORTED,
                                  "the file has NanoVDB format version %u; this build reads %d",
                                  version.getMajor(), NANOVDB_MAJOR_VERSION_NUMBER)};
    }
}

// With the magic number that files and grids share, only a grid has its version and index here.
bool is_raw_grid(FileCursor cursor) {
    const auto magic = cursor.take<std::array<char, 8>>();
    if (!has_magic(magic.data()) && cursor.offset > magic.size()) {
        fail_as_corrupt(cursor.file.where, "a grid is followed by something else");
    }
    if (!has_magic(magic.data())) {
        throw Failure{CML_IO_FAIL(cursor.file.where, CUMULUS_ERROR_FILE,
                                  "this is not a NanoVDB file: it does not start with \"NanoVDB\"; "
                                  "nanovdb_convert makes one from an OpenVDB file")};
    }
    if (magic[7] != '0' || cursor.file.size - cursor.offset < sizeof(nanovdb::GridData)) {
        return magic[7] == '1';
    }
    cursor.skip(sizeof(uint64_t)); // the checksum
    const auto version = cursor.take<nanovdb::Version>();
    const auto [flags, index, count] = cursor.take<std::array<uint32_t, 3>>();
    return version.getMajor() == NANOVDB_MAJOR_VERSION_NUMBER && index < count;
}

Listing read_raw_grid(FileCursor &cursor) {
    const auto grid = FileCursor(cursor).take<nanovdb::GridData>();
    check_version(cursor.file.where, grid.mVersion);
    const char *name = grid.mGridName;
    Listing listing{{},
                    nanovdb::io::Codec::NONE,
                    {name, std::find(name, name + sizeof grid.mGridName, 0)},
                    cursor.offset};
    listing.meta.gridSize = listing.meta.fileSize = grid.mGridSize;
    listing.meta.gridType = grid.mGridType;
    listing.meta.gridClass = grid.mGridClass;
    cursor.skip(std::max<uint64_t>(grid.mGridSize, sizeof grid));
    return listing;
}

void read_segment(FileCursor &cursor, std::vector<Listing> &grids) {
    const auto header = cursor.take<nanovdb::io::FileHeader>();
    check_version(cursor.file.where, header.version);
    if (header.codec > nanovdb::io::Codec::BLOSC) {
        fail_as_corrupt(cursor.file.where, "it names no known compression");
    }
    for (unsigned i = 0; i < header.gridCount; i++) {
        const auto meta = cursor.take<nanovdb::io::FileMetaData>();
        const std::string name = cursor.take_string(meta.nameSize);
        grids.push_back({meta, header.codec, name.substr(0, name.find('\0')), 0});
    }
    for (auto grid = grids.end() - header.gridCount; grid != grids.end(); ++grid) {
        grid->offset = cursor.offset;
        cursor.skip(grid->meta.fileSize);
    }
}

// A compressed grid is a run of chunks, each after its size. Zip has one, and Blosc one a gibibyte.
// With null `bytes` it only checks their sizes.
void decompress(const cml_io_file &file, const Listing &grid, char *bytes) {
    const bool is_zip = grid.codec == nanovdb::io::Codec::ZIP;
    const uint64_t chunk = is_zip ? grid.meta.gridSize : uint64_t{1} << 30U;
    FileCursor cursor{file, grid.offset};
    for (uint64_t done = 0; done < grid.meta.gridSize; done += chunk) {
        const std::string packed = cursor.take_string(cursor.take<uint64_t>());
        require(cml_io_decompress(file.where, is_zip ? CML_IO_ZIP : CML_IO_BLOSC, packed.data(),
                                  packed.size(), bytes ? bytes + done : nullptr,
                                  std::min(chunk, grid.meta.gridSize - done)));
    }
}

// ---- The tree: a root, two levels of internal nodes, and leaves of 8 x 8 x 8 voxels.

// One grid's bytes, aligned as its nodes need.
class Buffer {
  public:
    Buffer(const cml_io_file &file, const Listing &grid)
        : where_(file.where), size_(static_cast<int64_t>(grid.meta.gridSize)) {
        constexpr uint64_t best_compression = 1032; // zip's; Blosc's LZ4 does less
        const uint64_t size = grid.meta.gridSize;
        const bool is_plain = grid.codec == nanovdb::io::Codec::NONE;
        if (size == 0 || (is_plain ? size != grid.meta.fileSize
                                   : size / best_compression > grid.meta.fileSize)) {
            fail_as_corrupt(where_, "the grid's size is not that of its bytes");
        }
        if (!is_plain) {
            decompress(file, grid, nullptr);
        }
        blocks_.resize(size / sizeof(Block) + 1);
        if (is_plain) {
            require(cml_io_file_read(&file, grid.offset, blocks_.data(), size));
        } else {
            decompress(file, grid, reinterpret_cast<char *>(blocks_.data()));
        }
    }

    int64_t size() const {
        return size_;
    }

    // The struct at `offset` from `parent`, which is in the buffer, or null for its start.
    template <typename Data>
    const Data &at(const void *parent, int64_t offset, uint64_t size = sizeof(Data)) const {
        const char *start = reinterpret_cast<const char *>(blocks_.data());
        const int64_t base = parent ? static_cast<const char *>(parent) - start : 0;
        if (offset < -base || offset > size_ - base || offset % NANOVDB_DATA_ALIGNMENT != 0 ||
            size > static_cast<uint64_t>(size_ - base - offset)) {
            fail_as_corrupt(where_, "a node lies outside the grid's bytes");
        }
        return *reinterpret_cast<const Data *>(start + base + offset);
    }

  private:
    struct alignas(NANOVDB_DATA_ALIGNMENT) Block {
        std::array<char, NANOVDB_DATA_ALIGNMENT> bytes;
    };

    cml_io_location where_;
    int64_t size_;
    std::vector<Block> blocks_;
};

template <typename Build> using RootData = typename nanovdb::NanoRoot<Build>::DataType;

template <typename Build>
const RootData<Build> &find_root(const Buffer &buffer, const nanovdb::GridData &grid) {
    using Root = RootData<Build>;
    const auto &tree = buffer.at<typename nanovdb::NanoTree<Build>::DataType>(&grid, sizeof grid);
    const auto offset = static_cast<int64_t>(tree.mNodeOffset[3]);
    const uint32_t tiles = buffer.at<Root>(&tree, offset).mTableSize;
    return buffer.at<Root>(&tree, offset, nanovdb::NanoRoot<Build>::memUsage(tiles));
}

template <typename Build> class Walk {
  public:
    Walk(cml_io_location where, const Buffer &buffer, const Visit &visit)
        : where_(where), buffer_(buffer), visit_(visit), unvisited_bytes_(buffer.size()) {}

    void root(const RootData<Build> &root) {
        using Upper = nanovdb::NanoUpper<Build>;
        std::set<Index> corners;
        for (uint32_t i = 0; i < root.mTableSize; i++) {
            const auto &tile = *root.tile(i);
            const Index corner = {tile.origin()[0], tile.origin()[1], tile.origin()[2]};
            if (!corners.insert(corner).second) {
                fail_as_corrupt(where_, "two nodes cover the same voxels");
            }
            if (tile.isChild()) {
                enter<Upper>(&root, tile.child, corner);
            } else if (tile.isActive()) {
                visit_(corner, Upper::DIM, tile.value);
            }
        }
    }

  private:
    template <typename Node> static Index corner_of(uint32_t slot, Index corner) {
        const nanovdb::Coord local = Node::OffsetToLocalCoord(slot);
        const int64_t side = Node::DIM >> Node::LOG2DIM;
        return {corner[0] + local[0] * side, corner[1] + local[1] * side,
                corner[2] + local[2] * side};
    }

    template <typename Node> void enter(const void *parent, int64_t offset, Index corner) {
        using Data = typename Node::DataType;
        const Data &node = buffer_.at<Data>(parent, offset);
        // Without this, a small file whose nodes share their children could take days.
        unvisited_bytes_ -= static_cast<int64_t>(sizeof node);
        if (unvisited_bytes_ < 0) {
            fail_as_corrupt(where_, "the tree has more nodes than its bytes can hold");
        }
        if constexpr (Node::LEVEL == 0) {
            leaf<Node>(node, corner);
        } else {
            internal<Node>(node, corner);
        }
    }

    template <typename Node> void internal(const typename Node::DataType &node, Index corner) {
        using Child = typename Node::ChildNodeType;
        for (uint32_t slot = 0; slot < Node::SIZE; slot++) {
            if (node.isChild(slot)) {
                enter<Child>(&node, node.mTable[slot].child, corner_of<Node>(slot, corner));
            } else if (node.isActive(slot)) {
                visit_(corner_of<Node>(slot, corner), Child::DIM, node.getValue(slot));
            }
        }
    }

    template <typename Node> void leaf(const typename Node::DataType &node, Index corner) {
        if constexpr (std::is_same_v<Build, nanovdb::FpN>) {
            if (node.bitWidth() > 16) {
                fail_as_corrupt(where_, "a leaf has more than 16 bits a voxel");
            }
            buffer_.at<typename Node::DataType>(&node, 0, node.memUsage());
        }
        for (uint32_t slot = 0; slot < Node::SIZE; slot++) {
            if (node.mValueMask.isOn(slot)) {
                visit_(corner_of<Node>(slot, corner), 1, node.getValue(slot));
            }
        }
    }

    cml_io_location where_;
    const Buffer &buffer_;
    const Visit &visit_;
    int64_t unvisited_bytes_;
};

// Up to format 32.4, the checksum's first half is the CRC-32 of the transform and the root. Its
// second half differs between platforms, and later formats compute both in another way.
void check_checksum(cml_io_location where, const nanovdb::GridData &grid, const void *root_end) {
    constexpr uint32_t polynomial = 0xEDB88320;
    uint64_t stored = 0;
    std::memcpy(&stored, &grid.mChecksum, sizeof stored);
    if (stored == UINT64_MAX || grid.mVersion.getMinor() > 4) {
        return;
    }
    uint32_t crc = UINT32_MAX;
    for (const auto *byte = reinterpret_cast<const uint8_t *>(&grid.mVersion); byte < root_end;
         byte++) {
        crc ^= *byte;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1U ^ (crc & 1U) * polynomial;
        }
    }
    if (~crc != static_cast<uint32_t>(stored)) {
        fail_as_corrupt(where, "the grid does not match its checksum");
    }
}

// ---- The grids, as sparse_grid.hpp takes them.

Transform transform_of(const nanovdb::Map &map) {
    Transform transform{};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            transform[column][row] = map.mMatD[3 * row + column];
        }
        transform[3][row] = map.mVecD[row];
    }
    return transform;
}

template <typename Build> SparseGrid load(const cml_io_file &file, const Listing &listing) {
    const cml_io_location where = file.where;
    const auto buffer = std::make_shared<const Buffer>(file, listing);
    const auto &grid = buffer->at<nanovdb::GridData>(nullptr, 0);
    if (!has_magic(&grid.mMagic) || grid.mGridType != listing.meta.gridType) {
        fail_as_corrupt(where, "the grid is not the one that the header lists");
    }
    const RootData<Build> *root = &find_root<Build>(*buffer, grid);
    check_checksum(where, grid,
                   reinterpret_cast<const char *>(root) +
                       nanovdb::NanoRoot<Build>::memUsage(root->mTableSize));
    return {transform_of(grid.mMap), root->mBackground,
            [=](const Visit &visit) { Walk<Build>(where, *buffer, visit).root(*root); }};
}

using Loader = SparseGrid (*)(const cml_io_file &, const Listing &);

Loader loader_for(nanovdb::GridType type) {
    switch (type) {
    case nanovdb::GridType::Float:
        return load<float>;
    case nanovdb::GridType::Fp4:
        return load<nanovdb::Fp4>;
    case nanovdb::GridType::Fp8:
        return load<nanovdb::Fp8>;
    case nanovdb::GridType::Fp16:
        return load<nanovdb::Fp16>;
    case nanovdb::GridType::FpN:
        return load<nanovdb::FpN>;
    default:
        return nullptr;
    }
}

// toStr has had two signatures, so the types that a user is likely to meet are named here.
const char *type_name(nanovdb::GridType type) {
    constexpr std::array names = {"unknown", "float", "double", "int16", "int32",
                                  "int64",   "vec3f", "vec3d",  "mask",  "half"};
    return static_cast<size_t>(type) < names.size() ? names[static_cast<size_t>(type)] : "other";
}

GridEntry entry_for(const cml_io_file &file, const Listing &grid) {
    GridEntry entry;
    entry.name = grid.name;
    entry.type = type_name(grid.meta.gridType);
    entry.is_level_set = grid.meta.gridClass == nanovdb::GridClass::LevelSet;
    entry.is_fog = grid.meta.gridClass == nanovdb::GridClass::FogVolume;
    const auto &box = grid.meta.indexBBox;
    entry.first = {box[0][0], box[0][1], box[0][2]};
    entry.last = {box[1][0], box[1][1], box[1][2]};
    if (const Loader loader = loader_for(grid.meta.gridType)) {
        entry.load = [&file, grid, loader] { return loader(file, grid); };
    }
    return entry;
}

std::vector<GridEntry> list_grids(const cml_io_file &file) {
    std::vector<Listing> grids;
    for (FileCursor cursor{file, 0}; cursor.offset == 0 || cursor.offset < file.size;) {
        if (is_raw_grid(cursor)) {
            grids.push_back(read_raw_grid(cursor));
        } else {
            read_segment(cursor, grids);
        }
    }
    std::vector<GridEntry> entries(grids.size());
    for (size_t i = 0; i < grids.size(); i++) {
        entries[i] = entry_for(file, grids[i]);
    }
    return entries;
}

} // namespace
} // namespace cml_io

cumulus_result cml_io_read_nanovdb(const cml_io_file *file, const cumulus_grid_file_desc *desc,
                                   cumulus_grid_file *dense) {
    return cml_io::read_sparse_file(*file, cml_io::list_grids, desc->grid, *dense);
}
