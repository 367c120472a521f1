#!/bin/sh
# A bot that gets itself disqualified: the digits of a code must all differ.
echo "SECUENCIA GENERADA: 19841"
echo "COMIENZO YO A JUGAR (S/N): ?"
