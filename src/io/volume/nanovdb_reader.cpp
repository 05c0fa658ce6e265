// NanoVDB's own reader and accessors trust every size and offset in a file. So we take only its
// struct layouts and value decoding, and check each node before we enter it.

// In a static link, its inline functions would otherwise merge with those of a host's own version.
#define nanovdb cml_io_nanovdb
#include <nanovdb/NanoVDB.h>
#include <nanovdb/util/GridChecksum.h>
#include <nanovdb/util/IO.h>

#include <cumulus/io.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <set>
#include <type_traits>
#include <vector>

#include "io/volume/sparse_grid.hpp"

extern "C" {
#include "io/volume/codec.h"
#include "io/volume/nanovdb_reader.h"
}

namespace {

using cml_io::Failure;
using cml_io::Index;
using cml_io::refuse_as_corrupt;
using cml_io::require;

// Later releases of NanoVDB change the digit that follows, and keep the layout.
bool has_magic(const void *bytes) {
    return std::memcmp(bytes, "NanoVDB", std::strlen("NanoVDB")) == 0;
}

// ---- The file: segments, each a header, a list of grids, and those grids' bytes.

struct Listing {
    nanovdb::io::MetaData meta;
    nanovdb::io::Codec codec;
    std::array<char, 256> name; // cut short if need be
    uint64_t offset;            // of the grid in the file
};

nanovdb::io::Header read_header(const cml_io_file &file, uint64_t offset) {
    nanovdb::io::Header header;
    require(cml_io_file_read(&file, offset, &header, sizeof header));
    if (!has_magic(&header.magic)) {
        if (offset > 0) {
            refuse_as_corrupt(file.where, "a grid is followed by something else");
        }
        throw Failure{CML_IO_FAIL(file.where, CUMULUS_ERROR_FILE,
                                  "this is not a NanoVDB file: it does not start with \"NanoVDB\"; "
                                  "nanovdb_convert makes one from an OpenVDB file")};
    }
    if (header.version.getMajor() != NANOVDB_MAJOR_VERSION_NUMBER) {
        throw Failure{CML_IO_FAIL(file.where, CUMULUS_ERROR_UNSUPPORTED,
                                  "the file has NanoVDB format version %u; this build reads %d",
                                  header.version.getMajor(), NANOVDB_MAJOR_VERSION_NUMBER)};
    }
    return header;
}

std::vector<Listing> list_grids(const cml_io_file &file) {
    std::vector<Listing> grids;
    uint64_t offset = 0;
    do {
        const nanovdb::io::Header header = read_header(file, offset);
        offset += sizeof header;
        const size_t first = grids.size();
        for (unsigned i = 0; i < header.gridCount; i++) {
            Listing grid{};
            grid.codec = header.codec;
            require(cml_io_file_read(&file, offset, &grid.meta, sizeof grid.meta));
            offset += sizeof grid.meta;
            require(cml_io_file_read(&file, offset, grid.name.data(),
                                     std::min<size_t>(grid.meta.nameSize, grid.name.size() - 1)));
            offset += grid.meta.nameSize;
            grids.push_back(grid);
        }
        for (size_t i = first; i < grids.size(); i++) {
            require(cml_io_file_require(&file, offset, grids[i].meta.fileSize));
            grids[i].offset = offset;
            offset += grids[i].meta.fileSize;
        }
    } while (offset < file.size);
    return grids;
}

// A compressed grid is a run of chunks, each after its size. Zip has one, and Blosc one a gibibyte.
// With null `bytes` it only checks their sizes.
void decompress(const cml_io_file &file, const Listing &grid, char *bytes) {
    const bool is_zip = grid.codec == nanovdb::io::Codec::ZIP;
    const uint64_t largest_chunk = is_zip ? grid.meta.gridSize : nanovdb::io::Internal::MAX_SIZE;
    uint64_t offset = grid.offset;
    for (uint64_t done = 0; done < grid.meta.gridSize; done += largest_chunk) {
        uint64_t size = 0;
        require(cml_io_file_read(&file, offset, &size, sizeof size));
        offset += sizeof size;
        require(cml_io_file_require(&file, offset, size));
        std::vector<char> packed(size);
        require(cml_io_file_read(&file, offset, packed.data(), size));
        offset += size;
        require(cml_io_decompress(file.where, is_zip ? CML_IO_ZIP : CML_IO_BLOSC, packed.data(),
                                  size, bytes ? bytes + done : nullptr,
                                  std::min(largest_chunk, grid.meta.gridSize - done)));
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
            refuse_as_corrupt(where_, "the grid's size is not that of its bytes");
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
            refuse_as_corrupt(where_, "a node lies outside the grid's bytes");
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
    Walk(cml_io_location where, const Buffer &buffer, const cml_io::Visit &visit)
        : where_(where), buffer_(buffer), visit_(visit), unvisited_bytes_(buffer.size()) {}

    void root(const RootData<Build> &root) {
        using Upper = nanovdb::NanoUpper<Build>;
        std::set<Index> corners;
        for (uint32_t i = 0; i < root.mTableSize; i++) {
            const auto &tile = *root.tile(i);
            const Index corner = {tile.origin()[0], tile.origin()[1], tile.origin()[2]};
            if (!corners.insert(corner).second) {
                refuse_as_corrupt(where_, "two nodes cover the same voxels");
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
            refuse_as_corrupt(where_, "the tree has more nodes than its bytes can hold");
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
                refuse_as_corrupt(where_, "a leaf has more than 16 bits a voxel");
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
    const cml_io::Visit &visit_;
    int64_t unvisited_bytes_;
};

// The checksum's first half covers the transform and the root. Its second half, seldom written,
// differs between platforms, and later minor versions compute both in another way.
template <typename Build>
void check_checksum(cml_io_location where, const nanovdb::GridData &grid,
                    const RootData<Build> &root) {
    const nanovdb::GridChecksum stored(grid.mChecksum);
    if (stored.isEmpty() || grid.mVersion.getMinor() > NANOVDB_MINOR_VERSION_NUMBER) {
        return;
    }
    const auto *end = reinterpret_cast<const uint8_t *>(&root) +
                      nanovdb::NanoRoot<Build>::memUsage(root.mTableSize);
    const auto *start = reinterpret_cast<const uint8_t *>(&grid.mVersion);
    nanovdb::CRC32 checksum;
    checksum(start, end);
    if (checksum.checksum() != stored.crc32(0)) {
        refuse_as_corrupt(where, "the grid does not match its checksum");
    }
}

// ---- The grids, as sparse_grid.hpp takes them.

cml_io::Transform transform_of(const nanovdb::Map &map) {
    cml_io::Transform transform{};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            transform[column][row] = map.mMatD[3 * row + column];
        }
        transform[3][row] = map.mVecD[row];
    }
    return transform;
}

template <typename Build> cml_io::SparseGrid load(const cml_io_file &file, const Listing &listing) {
    const cml_io_location where = file.where;
    const auto buffer = std::make_shared<const Buffer>(file, listing);
    const auto &grid = buffer->at<nanovdb::GridData>(nullptr, 0);
    if (!has_magic(&grid.mMagic) || grid.mGridType != listing.meta.gridType) {
        refuse_as_corrupt(where, "the grid is not the one that the header lists");
    }
    const RootData<Build> *root = &find_root<Build>(*buffer, grid);
    check_checksum<Build>(where, grid, *root);
    return {transform_of(grid.mMap), root->mBackground,
            [=](const cml_io::Visit &visit) { Walk<Build>(where, *buffer, visit).root(*root); }};
}

using Loader = cml_io::SparseGrid (*)(const cml_io_file &, const Listing &);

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

cml_io::GridEntry entry_for(const cml_io_file &file, const Listing &grid) {
    if (grid.codec >= nanovdb::io::Codec::END) {
        refuse_as_corrupt(file.where, "it names no known compression");
    }
    const nanovdb::GridType type = grid.meta.gridType;
    cml_io::GridEntry entry;
    entry.name = grid.name.data();
    entry.type = type < nanovdb::GridType::End ? nanovdb::toStr(type) : "unknown";
    entry.is_level_set = grid.meta.gridClass == nanovdb::GridClass::LevelSet;
    const nanovdb::CoordBBox &box = grid.meta.indexBBox;
    entry.first = {box[0][0], box[0][1], box[0][2]};
    entry.last = {box[1][0], box[1][1], box[1][2]};
    if (const Loader loader = loader_for(type)) {
        entry.load = [&file, grid, loader] { return loader(file, grid); };
    }
    return entry;
}

std::vector<cml_io::GridEntry> list_entries(const cml_io_file &file) {
    std::vector<cml_io::GridEntry> entries;
    for (const Listing &grid : list_grids(file)) {
        entries.push_back(entry_for(file, grid));
    }
    return entries;
}

} // namespace

cumulus_result cml_io_read_nanovdb(const cml_io_file *file, const char *name,
                                   cumulus_grid_file *dense) {
    return cml_io::read_sparse_file(*file, list_entries, name, *dense);
}
