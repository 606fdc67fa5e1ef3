// Loading this module makes Node compile `.fs` and `.fls` files.
export {};
