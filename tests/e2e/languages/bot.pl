use strict;
use List::Util "shuffle";
$| = 1;
sub draw { join "", (shuffle 1 .. 9)[0 .. 4] }
my $secret = draw;
print "SECUENCIA GENERADA: $secret\nCOMIENZO YO A JUGAR (S/N): ?\n";
while (my $line = <STDIN>) {
    if ($line =~ /^\d+$/) {
        my @places = map { index $secret, substr $line, $_, 1 } 0 .. 4;
        my $placed = grep { $places[$_] == $_ } 0 .. 4;
        print grep({ $_ >= 0 } @places) - $placed, "H ${placed}M\n";
    }
    print draw(), "\n" if $line =~ /^(S|\d+)$/;
}
