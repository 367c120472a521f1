import Data.Char (isDigit)
import Data.List (intersect, permutations)
import System.Environment (getEnv)
import System.IO

main :: IO ()
main = do
  hSetBuffering stdout LineBuffering
  seed <- read <$> getEnv "ARBITRO_SEED"
  let secret = take 5 (permutations "123456789" !! (seed `mod` 1000))
      answer "S" = ["98765"]
      answer line
        | all isDigit line = [clue line (length (filter id (zipWith (==) line secret))), "98765"]
        | otherwise = []
      clue line placed = show (length (line `intersect` secret) - placed) ++ "H " ++ show placed ++ "M"
  putStrLn ("SECUENCIA GENERADA: " ++ secret ++ "\nCOMIENZO YO A JUGAR (S/N): ?")
  interact (unlines . concatMap answer . lines)
