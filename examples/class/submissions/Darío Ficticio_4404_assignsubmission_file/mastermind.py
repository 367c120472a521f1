print("Bienvenido al Mastermind de Darío")
print("SECUENCIA GENERADA: 12345")
input("COMIENZO YO A JUGAR (S/N): ?")
