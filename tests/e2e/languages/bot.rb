require "set"
$stdout.sync = true
def draw = [*"1".."9"].sample(5).join
secret = draw
puts "SECUENCIA GENERADA: #{secret}", "COMIENZO YO A JUGAR (S/N): ?"
$stdin.each_line(chomp: true) do |line|
  if line.match?(/^\d+$/)
    placed = 5.times.count { line[_1] == secret[_1] }
    puts "#{(line.chars.to_set & secret.chars).size - placed}H #{placed}M"
  end
  puts draw if line.match?(/^(S|\d+)$/)
end
