using System;
using System.Linq;

class Bot {
    static readonly Random random = new Random();

    static string Draw() => string.Concat("123456789".OrderBy(digit => random.Next()).Take(5));

    static void Main() {
        string secret = Draw();
        Console.WriteLine($"SECUENCIA GENERADA: {secret}\nCOMIENZO YO A JUGAR (S/N): ?");
        for (string line; (line = Console.ReadLine()) != null;) {
            if (line.All(char.IsDigit)) {
                int placed = line.Where((digit, i) => digit == secret[i]).Count();
                Console.WriteLine($"{line.Intersect(secret).Count() - placed}H {placed}M");
            }
            if (line == "S" || line.All(char.IsDigit)) Console.WriteLine(Draw());
        }
    }
}
