<?php
function draw() { return substr(str_shuffle("123456789"), 0, 5); }
$secret = draw();
echo "SECUENCIA GENERADA: $secret\nCOMIENZO YO A JUGAR (S/N): ?\n";
while ($line = trim((string) fgets(STDIN))) {
    if (ctype_digit($line)) {  // An extension, which only the machine's settings load.
        $placed = count(array_intersect_assoc(str_split($line), str_split($secret)));
        echo count(array_intersect(str_split($line), str_split($secret))) - $placed, "H {$placed}M\n";
    }
    if ($line == "S" || ctype_digit($line)) echo draw(), "\n";
}
