(* Orders jobs. The recording script swaps the lines that are marked Before and After. *)
(* After: let[@inline never] describe n = List.map (fun i -> i + n) [ 1; 2 ] *)
let[@inline never] priority n = (n * 7919) mod 1009

let[@inline never] collect n =
  let jobs = ref [] in
  for i = 1 to n do
    jobs := priority i :: !jobs (* Before *)
    (* After: jobs := !jobs @ [ priority i ] *)
  done;
  !jobs

let[@inline never] total jobs = List.fold_left (fun sum job -> sum + (job mod 13)) 0 jobs
let[@inline never] urgent jobs = List.filter (fun job -> job * job mod 11 < 3) jobs

let () =
  let jobs = List.sort (fun (a : int) b -> compare a b) (collect 1500) in
  print_int (total jobs + List.length (urgent jobs))
