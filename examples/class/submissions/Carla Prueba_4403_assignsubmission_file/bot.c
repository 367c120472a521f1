#include <stdio.h>

int main(void) {
    printf("SECUENCIA GENERADA: %s\n", secreto);
}
