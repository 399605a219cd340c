// Stands in for libFuzzer: gives the target each file that is named.
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **paths) {
    REQUIRE(count > 1);
    for (int i = 1; i < count; i++) {
        (void)fprintf(stderr, "%s\n", paths[i]);
        FILE *file = fopen(paths[i], "rb");
        REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
        long length = ftell(file);
        REQUIRE(length >= 0 && fseek(file, 0, SEEK_SET) == 0);
        size_t bytes = (size_t)length;
        uint8_t *data = malloc(bytes ? bytes : 1);
        REQUIRE(data && fread(data, 1, bytes, file) == bytes && fclose(file) == 0);
        LLVMFuzzerTestOneInput(data, bytes);
        free(data);
    }
    return 0;
}
