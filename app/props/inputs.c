#include "props/inputs.h"

#include <errno.h>
#include <stb_image.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LARGEST_FILE_MIB = 1024,
    LONGEST_SIDE = 8192,
    MOST_TEXELS_A_BYTE = 8192, // more than either format can pack
};

wlk_status input_open(const char *path, FILE **file, size_t *bytes) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        return wlk_fail(WLK_IO_ERROR, "is a folder, a pipe or a device; name an ordinary file");
    }
    if (exists && status.st_size > (off_t)LARGEST_FILE_MIB << 20) {
        return wlk_fail(WLK_TOO_LARGE, "is over %d MiB, the limit for a file of its kind", LARGEST_FILE_MIB);
    }
    *file = exists ? fopen(path, "rb") : NULL;
    if (!*file) {
        return errno == ENOENT ? wlk_fail(WLK_NOT_FOUND, "is missing")
                               : wlk_fail(WLK_IO_ERROR, "cannot be read: %s", strerror(errno));
    }
    *bytes = (size_t)status.st_size;
    return WLK_OK;
}

// stb's other decoders are less tried, and one of them takes almost any bytes for its own.
static bool is_png_or_jpeg(const void *bytes, size_t count) {
    return count >= 4 && (memcmp(bytes, "\x89PNG", 4) == 0 || memcmp(bytes, "\xFF\xD8\xFF", 3) == 0);
}

wlk_status image_decode(const void *bytes, size_t count, int channels, decoded_image *image) {
    *image = (decoded_image){0};
    if (!is_png_or_jpeg(bytes, count) ||
        !stbi_info_from_memory(bytes, (int)count, &image->width, &image->height, NULL)) {
        return wlk_fail(WLK_BAD_FORMAT, "is no sound PNG or JPEG of up to %d texels a side", LONGEST_SIDE);
    }
    if (image->width > LONGEST_SIDE || image->height > LONGEST_SIDE) {
        return wlk_fail(WLK_TOO_LARGE, "has %d x %d texels, and the limit is %d a side", image->width, image->height,
                        LONGEST_SIDE);
    }
    if ((size_t)image->width * (size_t)image->height / MOST_TEXELS_A_BYTE > count) {
        return wlk_fail(WLK_BAD_FORMAT, "is too short for its %d x %d texels", image->width, image->height);
    }
    image->texels = stbi_load_from_memory(bytes, (int)count, &image->width, &image->height, &image->channels, channels);
    return image->texels ? WLK_OK : wlk_fail(WLK_BAD_FORMAT, "is no sound PNG or JPEG (%s)", stbi_failure_reason());
}

wlk_status image_read(const char *path, int channels, decoded_image *image) {
    *image = (decoded_image){0};
    FILE *file = NULL;
    size_t count = 0;
    wlk_status status = input_open(path, &file, &count);
    if (status != WLK_OK) {
        return status;
    }
    void *bytes = wlk_allocate(NULL, count, 1);
    status = bytes ? image_decode(bytes, fread(bytes, 1, count, file), channels, image) : WLK_OUT_OF_MEMORY;
    wlk_release(NULL, bytes);
    (void)fclose(file);
    return status;
}
